# A new template replaces one pod at a time from the last, and stops at the partition.
# args: --until 1h
# expect: [in_phase("db"; "Running")[] | [.name, .startedAt]] | sort == [["db-0", 0], ["db-1", 660], ["db-2", 630]]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  updateStrategy: {rollingUpdate: {partition: 1}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec:
        replicas: 3
        updateStrategy: {rollingUpdate: {partition: 1}}
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}
