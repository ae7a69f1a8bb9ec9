# Each index is tried twice before the Job fails. With maxFailedIndexes: 0 the first index that fails ends it.
# args: --until 1h
# expect: failed("patient") == 6
# expect: workload("patient").message == "Job has failed indexes"
# expect: workload("strict").message | test("maximal number of failed indexes")
# expect: pods("strict") | length == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: patient}
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 3
  backoffLimitPerIndex: 1
  template: {spec: {restartPolicy: Never, activeDeadlineSeconds: 60, terminationGracePeriodSeconds: 0, containers: [{name: main, image: work}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: strict}
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 1
  backoffLimitPerIndex: 1
  maxFailedIndexes: 0
  template: {spec: {restartPolicy: Never, activeDeadlineSeconds: 60, terminationGracePeriodSeconds: 0, containers: [{name: main, image: work}]}}
