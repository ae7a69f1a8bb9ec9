# A label alone hands a Job to Kueue.
# expect: workload("lost") | .state == "Waiting" and .waitingOn == "Quota"
# expect: workload("lost").message | contains("LocalQueue team doesn't exist")
# expect: pods("lost") == []
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}
  replicas: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  name: lost
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
