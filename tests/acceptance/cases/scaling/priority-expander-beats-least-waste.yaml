# Least-waste alone would take the snug pool.
# expect: pool_size("roomy-reserved") == 1 and pool_size("snug") == 0
apiVersion: stowage/v1
kind: NodePool
metadata: {name: snug}
spec:
  template: {node: {status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}}}
  maxReplicas: 4
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: roomy-reserved}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 4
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
      containers: [{name: main, resources: {limits: {cpu: 8}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}
data: {priorities: "{20: ['-reserved$'], 1: ['.*']}"}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {expander: "priority,least-waste"}
