# The empty node goes 20 min after its last pod, at the next poll, after 15 s of validation and the least
# drain of 5 s. The nearly empty one stays.
# args: --until 2h
# expect: [.nodes[] | .removedAt | numbers] == [1820] and pool_size("large") == 1 and pool_size("small") == 0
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
  template: {spec: {requirements: []}}
  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 20m}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: large}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 2
  minReplicas: 0
  pricePerHour: 40
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: small}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 1, pods: 110}}}}
  maxReplicas: 2
  pricePerHour: 5
---
apiVersion: batch/v1
kind: Job
metadata:
  name: batch
  annotations: {stowage/duration: 10m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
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
