# expect: failed("serve") == 0 and pool_size("a") == 1 and pool_size("b") == 0
# expect: [.events[] | select(.type == "ScaleDownEmpty") | .name] == ["b"]
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: ClusterAutoscaler}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  minReplicas: 0
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: b, annotations: {stowage/submit-at: 1m}}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 1
  minReplicas: 0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
