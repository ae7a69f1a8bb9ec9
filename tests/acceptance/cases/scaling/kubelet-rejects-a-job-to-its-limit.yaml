# Five GPUs are never on one NUMA node of four. Each pod is bound and fails unstarted, until the Job's limit.
# expect: workload("train").state == "Failed" and failed("train") == 3 and workload("train").startedAt == null
# expect: all(pods("train")[]; .reason == "TopologyAffinityError" and .startedAt == null and .node == "gpu-0")
# expect: running("two-containers") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 1
  topologyManagerPolicy: single-numa-node
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 5}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two-containers, annotations: {stowage/submit-at: 10m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: two-containers}}
  template:
    metadata: {labels: {app: two-containers}}
    spec:
      containers:
      - {name: a, resources: {limits: {nvidia.com/gpu: 3}}}
      - {name: b, resources: {limits: {nvidia.com/gpu: 3}}}
