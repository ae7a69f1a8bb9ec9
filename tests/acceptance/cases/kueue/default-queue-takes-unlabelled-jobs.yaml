# The LocalQueue named default takes the Jobs and pods of its own namespace only.
# args: --until 10m
# expect: running("first") == 1 and running("elsewhere") == 1
# expect: workload("second") | .waitingOn == "Quota" and (.message | contains("8 more needed"))
# expect: pending("bare") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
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
metadata: {name: default}
spec:
  clusterQueue: team
---
apiVersion: batch/v1
kind: Job
metadata: {name: first}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: second, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, annotations: {stowage/submit-at: 1m}}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: elsewhere, namespace: other, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
