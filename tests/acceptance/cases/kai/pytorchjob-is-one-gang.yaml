# The grouper makes all replicas of a PyTorchJob one gang, so none of three pods takes either of two servers.
# args: --until 30m
# expect: running("train") == 0 and pending("train") == 3
# expect: workload("train").waitingOn == "Gang"
# ask: explain pytorchjob/train => any(.fixes[]; .addedNodes == 1)
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
    Worker:
      replicas: 2
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
