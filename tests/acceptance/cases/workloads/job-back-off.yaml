# Each pod fails after a minute. Replacements wait 10, 20 and 40 seconds, and the fourth failure exceeds the limit of
# three.
# args: --until 1h
# expect: [pods("flaky")[].startedAt] | sort == [0, 70, 150, 250]
# expect: workload("flaky") | .state == "Failed" and (.message | test("backoff limit"))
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
metadata: {name: flaky}
spec:
  backoffLimit: 3
  template: {spec: {restartPolicy: Never, activeDeadlineSeconds: 60, terminationGracePeriodSeconds: 0, containers: [{name: main, image: work}]}}
