# A RayCluster needs its head and the minReplicas of each group. Further workers are elastic.
# args: --until 30m
# expect: running("ray") == 3 and pending("ray") == 2
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template:
      spec:
        schedulerName: kai-scheduler
        containers: [{name: main, image: work}]
  workerGroupSpecs:
  - groupName: gpu
    replicas: 4
    minReplicas: 2
    maxReplicas: 4
    template:
      spec:
        schedulerName: kai-scheduler
        containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
