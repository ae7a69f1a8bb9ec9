# A new template reaches one node at a time. Under OnDelete it reaches none.
# args: --until 1h
# expect: [in_phase("agent"; "Running")[].startedAt] | sort == [630, 660, 690]
# expect: [pods("manual")[].startedAt] | sort == [0, 0, 0]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 3
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "2"}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: manual}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: manual}}
  template:
    metadata: {labels: {app: manual}}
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
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        selector: {matchLabels: {app: agent}}
        template:
          metadata: {labels: {app: agent}}
          spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}
  - at: 10m
    apply:
    - apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: manual}
      spec:
        updateStrategy: {type: OnDelete}
        selector: {matchLabels: {app: manual}}
        template:
          metadata: {labels: {app: manual}}
          spec: {containers: [{name: main, image: next, resources: {limits: {nvidia.com/gpu: 1}}}]}
