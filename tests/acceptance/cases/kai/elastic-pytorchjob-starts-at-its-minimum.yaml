# With an elasticPolicy the gang is minReplicas, and the rest join one by one while there is room.
# args: --until 30m
# expect: running("train") == 3 and pending("train") == 2
# expect: any(in_phase("train"; "Running")[]; .name == "train-master-0")
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 3}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  elasticPolicy: {minReplicas: 2, maxReplicas: 5}
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
    Worker:
      replicas: 4
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
