# A Job that fails after 5 minutes restarts both Jobs, twice, each time once the old pods have gone; then the set
# fails. A rule can restart that Job alone, or fail the set at once.
# args: --until 1h
# expect: [pods("all")[].startedAt] | sort == [0, 0, 330, 330, 660, 660]
# expect: workload("all") | .state == "Failed" and (.message | test("max number of restarts"))
# expect: [pods("all")[].labels["jobset.sigs.k8s.io/restart-attempt"]] | unique == ["0", "1", "2"]
# expect: [pods("one")[].startedAt] | sort == [0, 0, 330]
# expect: [pods("none")[].startedAt] | sort == [0, 0]
# expect: workload("none").state == "Failed"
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
metadata: {name: all}
spec:
  failurePolicy: {maxRestarts: 2}
  replicatedJobs:
  - name: a
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        activeDeadlineSeconds: 300
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - name: b
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: one}
spec:
  failurePolicy: {maxRestarts: 1, rules: [{name: r, action: RestartJob}]}
  replicatedJobs:
  - name: a
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        activeDeadlineSeconds: 300
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - name: b
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: none}
spec:
  failurePolicy: {maxRestarts: 5, rules: [{name: r, action: FailJobSet, onJobFailureReasons: [DeadlineExceeded]}]}
  replicatedJobs:
  - name: a
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        activeDeadlineSeconds: 300
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - name: b
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
