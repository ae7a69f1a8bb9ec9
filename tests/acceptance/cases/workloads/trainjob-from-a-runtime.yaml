# The TrainJob gives the runtime its size and resources. An MPI launcher that is a node counts as one.
# args: --until 1h
# expect: [in_phase("llm"; "Running")[].name[0:12]] | sort == ["llm-node-0-0", "llm-node-0-1", "llm-node-0-2"]
# expect: [pods("mpi")[].name[0:12]] | sort == ["mpi-launcher", "mpi-node-0-0"]
# expect: .summary.gpusAllocated == 10
# expect: workload("short").state == "Succeeded"
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 2
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch-distributed}
spec:
  mlPolicy: {numNodes: 1, torch: {}}
  template:
    spec:
      replicatedJobs:
      - name: dataset-initializer
        template:
          metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer}}
          spec: {template: {spec: {containers: [{name: node, image: work}]}}}
      - name: node
        dependsOn: [{name: dataset-initializer, status: Complete}]
        template:
          metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
          spec: {template: {spec: {containers: [{name: node, image: work}]}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata: {name: mpi}
spec:
  mlPolicy: {mpi: {runLauncherAsNode: true}}
  template:
    spec:
      replicatedJobs:
      - name: launcher
        template:
          metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
          spec: {template: {spec: {containers: [{name: node, image: work}]}}}
      - name: node
        template:
          spec: {template: {spec: {containers: [{name: node, image: work}]}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: llm}
spec:
  runtimeRef: {name: torch-distributed}
  trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: mpi}
spec:
  runtimeRef: {name: mpi, kind: TrainingRuntime}
  trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: short, annotations: {stowage/duration: 10m}}
spec:
  runtimeRef: {name: torch-distributed}
  trainer: {numNodes: 1, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
