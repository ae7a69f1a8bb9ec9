# The heavier NodePool goes first, although its machine is dearer, until its limit of 16 GPUs. The lighter takes the rest.
# args: --until 1h
# expect: running("train") == 3 and pool_size("h100") == 2 and pool_size("a100") == 1
# expect: domains_of("train"; "karpenter.sh/nodepool") == ["fallback", "preferred"]
# expect: .notices == []
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100}
spec:
  machine: hgx-a100-40
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 22
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: preferred}
spec:
  weight: 50
  limits: {nvidia.com/gpu: 16}
  template:
    spec:
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [p5]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: fallback}
spec:
  weight: 10
  template:
    spec:
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: [p4d.24xlarge]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 3
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
