# The driver needs two GPUs and there is one, so it is never ready and the workers are never made.
# args: --until 1h
# expect: pods("run") | length == 2
# expect: workload("run").state == "Waiting"
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: run}
spec:
  startupPolicy: {startupPolicyOrder: InOrder}
  replicatedJobs:
  - name: driver
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work}]}}
