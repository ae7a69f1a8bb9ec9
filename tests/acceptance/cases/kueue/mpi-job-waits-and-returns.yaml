# An MPIJob is admitted whole. It needs all 8 GPUs of quota, so it starts when the first Job ends, makes way for the
# urgent one at 20 m, and returns at 30 m.
# args: --until 90m
# expect: started("it") | near(600; 5)
# expect: started("urgent") | near(1215; 20)
# expect: [.events[] | select(.name == "it" and .type == "WorkloadAdmitted") | .time] | length == 2 and (.[1] | near(1815; 20))
# expect: [.events[] | select(.name == "it" and .type == "WorkloadEvicted") | .time] == [1200]
# expect: running("it") == 3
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
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
---
apiVersion: batch/v1
kind: Job
metadata: {name: first, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/duration: 10m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: it, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {restartPolicy: Never, containers: [{name: main}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}, annotations: {stowage/submit-at: 20m, stowage/duration: 10m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
