# refuse: requirements\[0\]\.values: must hold one whole number
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  template:
    spec:
      requirements:
      - {key: karpenter.k8s.aws/instance-cpu, operator: Gt, values: [many]}
