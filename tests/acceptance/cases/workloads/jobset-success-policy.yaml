# The set succeeds with its driver, and the workers that are left are deleted.
# args: --until 1h
# expect: workload("run").state == "Succeeded"
# expect: succeeded("run") == 1 and failed("run") == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: run}
spec:
  successPolicy: {operator: All, targetReplicatedJobs: [driver]}
  replicatedJobs:
  - name: driver
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {metadata: {annotations: {stowage/duration: 5m}}, spec: {containers: [{name: main, image: work}]}}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
