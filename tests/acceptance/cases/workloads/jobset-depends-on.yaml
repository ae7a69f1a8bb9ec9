# The workers are made once the set-up has completed, and carry the labels of their place in the set.
# args: --until 1h
# expect: [pods("run")[].startedAt] | sort == [0, 600, 600, 600, 600]
# expect: workload("run").state == "Succeeded"
# expect: [pods("run")[] | select(.name | startswith("run-workers-1-1-")) | .labels | .["jobset.sigs.k8s.io/job-index"], .["jobset.sigs.k8s.io/job-global-index"]] == ["1", "2"]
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
metadata: {name: run, annotations: {stowage/duration: 10m}}
spec:
  replicatedJobs:
  - name: setup
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - name: workers
    replicas: 2
    dependsOn: [{name: setup, status: Complete}]
    template:
      spec:
        parallelism: 2
        completions: 2
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
