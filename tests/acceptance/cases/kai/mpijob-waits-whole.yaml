# The launcher and the workers of an MPIJob are one gang.
# args: --until 30m
# expect: running("mpi") == 0 and pending("mpi") == 3
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: mpi}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: main, image: work}]
    Worker:
      replicas: 2
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
