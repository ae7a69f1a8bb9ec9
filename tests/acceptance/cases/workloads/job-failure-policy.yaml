# A drain evicts each Job's pod. That counts by default, is free under Ignore, and under FailJob is fatal whatever the
# limit.
# args: --until 1h
# expect: workload("counts").state == "Failed"
# expect: workload("ignores").state == "Running" and failed("ignores") == 1
# expect: workload("fatal") | .state == "Failed" and (.message | test("FailJob rule at index 0"))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: counts}
spec:
  backoffLimit: 0
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: ignores}
spec:
  backoffLimit: 0
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fatal}
spec:
  podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: DisruptionTarget}]}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 10m, drain: gpu-0}
  - {at: 20m, uncordon: gpu-0}
