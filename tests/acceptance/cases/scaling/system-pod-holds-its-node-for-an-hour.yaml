# expect: .nodes[] | select(.name == "cpu-0") | .removedAt | near(3600 + 600 + 35; 10)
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
metadata: {name: dns, namespace: kube-system}
spec:
  replicas: 1
  selector: {matchLabels: {app: dns}}
  template:
    metadata: {labels: {app: dns}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
