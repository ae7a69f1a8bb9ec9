# Each pod is evicted only once the last one's replacement runs, so no two evictions follow one another.
# expect: pool_size("cpu") == 0 and running("serve") == 3
# expect: [.events[].type | select(. == "PodEvicted" or . == "PodBound")][3:] == ["PodEvicted", "PodBound", "PodEvicted", "PodBound", "PodEvicted", "PodBound"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: ClusterAutoscaler}
  timeline:
  - {at: 1m, apply: [{apiVersion: v1, kind: Node, metadata: {name: late, labels: {}}, status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110}}}]}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 0, pods: 110}}}}
  replicas: 1
  minReplicas: 0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 3
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: serve}
spec: {selector: {matchLabels: {app: serve}}, maxUnavailable: 1}
