# A suspended set has no pods until it is resumed.
# args: --until 1h
# expect: [pods("run")[].startedAt] | sort == [600, 600]
# expect: workload("run").state == "Running"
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
  suspend: true
  replicatedJobs:
  - name: w
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      metadata: {name: run}
      spec:
        replicatedJobs:
        - name: w
          replicas: 1
          template:
            spec:
              parallelism: 2
              completions: 2
              template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
