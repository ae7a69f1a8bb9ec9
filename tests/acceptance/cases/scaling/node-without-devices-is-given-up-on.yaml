# After 15 min it is unready: another is bought, and it is removed 20 min later.
# args: --until 41m
# expect: [.nodes[].addedAt] == [330, 1530] and (.nodes[0].removedAt | near(2435; 10))
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {scaleDownDelayAfterAdd: 0s}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  devicesAppearAfter: Never
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  replicas: 1
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
