# A TrainJob waits for its runtime, and starts when that comes.
# args: --until 1h
# expect: workload("lost") | .state == "Waiting" and .waitingOn == "Invalid"
# expect: noticed("ClusterTrainingRuntime absent")
# expect: started("late") == 600
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: lost}
spec:
  runtimeRef: {name: absent}
  trainer: {numNodes: 1, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: late}
spec:
  runtimeRef: {name: torch-distributed}
  trainer: {numNodes: 1, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: trainer.kubeflow.org/v1alpha1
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
