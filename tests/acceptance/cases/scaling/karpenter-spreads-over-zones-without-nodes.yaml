# Every zone that it could launch in is a domain, so pods that would fit on one node get one node in each zone, and no more.
# args: --until 1h
# expect: running("serve") == 30 and domains_of("serve"; "topology.kubernetes.io/zone") == ["a", "b", "c"] and (.nodes | length) == 3
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 30
  zones: [a, b, c]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 30
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      topologySpreadConstraints:
      - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: serve}}}
      containers: [{name: main, resources: {limits: {cpu: 1}}}]
