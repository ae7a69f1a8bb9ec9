# A Job comes every 10 m and holds the whole quota for 25 m.
# args: --until 65m
# expect: [pods("cron")[].startedAt] | sort | length == 3 and .[1] - .[0] == 1500 and .[2] - .[1] == 1500
# expect: running("cron") == 1
# expect: pending("cron") == 0
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron, annotations: {stowage/duration: 25m}}
spec:
  schedule: "*/10 * * * *"
  jobTemplate:
    metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
