# All three nodes expire. One cannot be drained, and the pool's minimum is restored all the same.
# args: --until 110m
# expect: pool_size("p") == 3 and ([.nodes[].removedAt | numbers] | length) == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: p}
spec: {machine: cpu-server, replicas: 3, minReplicas: 3, maxReplicas: 5}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d}
spec:
  replicas: 1
  selector:
    matchLabels: {app: d}
  template:
    metadata:
      labels: {app: d}
      annotations: {karpenter.sh/do-not-disrupt: 'true'}
    spec:
      containers:
      - name: m
        image: x
        resources:
          requests: {cpu: 3}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gen}
spec:
  template:
    spec:
      requirements: []
      expireAfter: 1h
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  autoscaler: {model: Karpenter}
