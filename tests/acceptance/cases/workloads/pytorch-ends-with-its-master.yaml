# A deleted worker is replaced and starts from zero, but the job is done when its master is, and its policy then
# removes that worker. With no master it takes all the workers.
# args: --until 1h
# expect: [pods("torch")[] | [.name, .phase]] | sort == [["torch-master-0", "Succeeded"], ["torch-worker-0", "Succeeded"], ["torch-worker-1", "Failed"], ["torch-worker-1", "Failed"]]
# expect: workload("torch").state == "Succeeded"
# expect: [.events[] | select(.type == "WorkloadSucceeded" and .name == "peers") | .time] == [930]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: torch, annotations: {stowage/duration: 10m}}
spec:
  runPolicy: {cleanPodPolicy: Running}
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: peers, annotations: {stowage/duration: 10m}}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 5m, delete: {kind: Pod, name: torch-worker-1}}
  - {at: 5m, delete: {kind: Pod, name: peers-worker-1}}
