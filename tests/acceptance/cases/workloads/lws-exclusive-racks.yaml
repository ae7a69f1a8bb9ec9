# Three groups and two racks: each of two has a rack to itself, and the third has only its leader.
# args: --until 1h
# expect: running("serve") == 4 and pending("serve") == 1
# expect: (.nodes | map({(.name): .labels["stowage/rack"]}) | add) as $rack | in_phase("serve"; "Running") | group_by($rack[.node]) | map(map(.name[0:7]) | unique | length) == [1, 1]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  nodesPerRack: 2
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "2"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: stowage/rack}}
spec:
  replicas: 3
  leaderWorkerTemplate:
    size: 2
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
