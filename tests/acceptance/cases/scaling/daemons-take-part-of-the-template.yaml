# The pod is as large as the node, and a DaemonSet would be there first.
# expect: pool_size("gpu") == 0
# expect: any(.events[]; .message == "pod didn't trigger scale-up: 1 Insufficient cpu")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 4
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: whole}
spec:
  replicas: 1
  selector: {matchLabels: {app: whole}}
  template:
    metadata: {labels: {app: whole}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 64}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, resources: {limits: {cpu: 100m}}}]
