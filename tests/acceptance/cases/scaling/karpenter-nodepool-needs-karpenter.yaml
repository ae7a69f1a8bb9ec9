# expect: noticed("no effect unless the Scenario's autoscaler.model is Karpenter")
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  template: {spec: {requirements: []}}
