# The worker never finds a GPU, so the lockstep job does no work and fails at its deadline. Its pods go when its time
# to live is up.
# args: --until 1h
# expect: workload("torch") | .state == "Failed" and (.message | test("deadline"))
# expect: pod("torch-master-0").endedAt == 1290
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: torch, annotations: {stowage/duration: 10m, stowage/lockstep: "true"}}
spec:
  runPolicy: {activeDeadlineSeconds: 1200, ttlSecondsAfterFinished: 60}
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    Worker:
      replicas: 1
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
