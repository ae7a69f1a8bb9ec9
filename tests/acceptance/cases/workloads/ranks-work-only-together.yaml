# mpirun and torch.distributed wait for every rank, so a job with a rank that never fits never finishes. An elastic job
# starts with those that it has, and the annotation can say that pods work alone.
# args: --until 1h
# expect: [workload("mpi", "torch", "train").state] == ["Waiting", "Waiting", "Waiting"]
# expect: [succeeded("mpi", "torch", "train")] == [0, 0, 0]
# expect: [workload("elastic", "alone").state] == ["Succeeded", "Succeeded"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: mpi, annotations: {stowage/duration: 10m}}
spec:
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      replicas: 1
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 9}}}]}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: torch, annotations: {stowage/duration: 10m}}
spec:
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 9}}}]}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: elastic, annotations: {stowage/duration: 10m}}
spec:
  elasticPolicy: {minReplicas: 1}
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 9}}}]}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: alone, annotations: {stowage/duration: 10m, stowage/lockstep: "false"}}
spec:
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 9}}}]}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  template:
    spec:
      replicatedJobs:
      - name: node
        template: {spec: {template: {spec: {containers: [{name: node, image: work}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: train, annotations: {stowage/duration: 10m}}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
