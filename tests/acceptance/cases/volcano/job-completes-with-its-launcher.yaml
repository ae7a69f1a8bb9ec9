# The launcher is made once the workers run. When it has finished, its policy completes the Job, and the workers are
# deleted.
# args: --until 30m
# expect: pod("mpi-launcher-0").startedAt > started("mpi")
# expect: workload("mpi").state == "Succeeded" and running("mpi") == 0
# expect: workload("enough").state == "Succeeded" and succeeded("enough") == 1
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: mpi, namespace: ml}
spec:
  minAvailable: 2
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
  - name: launcher
    replicas: 1
    dependsOn: {name: [worker]}
    policies: [{event: TaskCompleted, action: CompleteJob}]
    template:
      metadata: {annotations: {stowage/duration: 10m}}
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: enough, namespace: ml, annotations: {stowage/duration: 5m}}
spec:
  minAvailable: 1
  minSuccess: 1
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
