# A job is not queued while it has the annotation admission-gated-by.
# args: --until 20m
# expect: started("lifted") | near(600; 5)
# expect: workload("held") | .waitingOn == "Quota" and (.message | contains("Admission is gated by: example.com/budget"))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata: {name: held, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {kueue.x-k8s.io/admission-gated-by: example.com/budget}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: lifted, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {kueue.x-k8s.io/admission-gated-by: example.com/budget}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: lifted, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        parallelism: 1
        completions: 1
        template:
          spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
