# A pool in two zones is two balanced groups, and a pod that needs one zone gets its node there.
# expect: [.nodes[] | select(.pool == "even") | .labels["topology.kubernetes.io/zone"]] | sort == ["a", "a", "b", "b"]
# expect: domains_of("pinned"; "topology.kubernetes.io/zone") == ["b"] and pool_size("other") == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: even}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  zones: [a, b]
  nodesPerRack: 4
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: other}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  zones: [a, b]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: anywhere}
spec:
  replicas: 4
  selector: {matchLabels: {app: anywhere}}
  template:
    metadata: {labels: {app: anywhere}}
    spec:
      nodeSelector: {stowage/pool: even}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pinned}
spec:
  replicas: 2
  selector: {matchLabels: {app: pinned}}
  template:
    metadata: {labels: {app: pinned}}
    spec:
      nodeSelector: {stowage/pool: other, topology.kubernetes.io/zone: b}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
