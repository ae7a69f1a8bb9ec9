# Each takes the whole quota for 10 m, so they run in turn.
# args: --until 1h
# expect: started("mpi") | near(0; 5)
# expect: started("train") | near(600; 5)
# expect: started("ray") | near(1200; 5)
# expect: started("last") | near(1815; 20)
# expect: [workload("mpi", "train", "ray").state] | unique == ["Succeeded"]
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
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  mlPolicy: {numNodes: 1, torch: {}}
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
          spec: {template: {spec: {containers: [{name: node}]}}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: mpi, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/duration: 10m}}
spec:
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {restartPolicy: Never, containers: [{name: main}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m, stowage/duration: 10m}}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: ray, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 2m, stowage/duration: 10m}}
spec:
  shutdownAfterJobFinishes: true
  submitterPodTemplate: {spec: {restartPolicy: Never, containers: [{name: main}]}}
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}}
    workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: last, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 3m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
