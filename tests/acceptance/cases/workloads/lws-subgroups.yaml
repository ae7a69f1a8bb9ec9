# Each subgroup of two has a server to itself, though one server would hold all four pods.
# args: --until 1h
# expect: in_phase("serve"; "Running") | group_by(.node) | map(map(.name) | sort) | sort == [["serve-0", "serve-0-1"], ["serve-0-2", "serve-0-3"]]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 2
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: kubernetes.io/hostname}}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 4
    subGroupPolicy: {subGroupSize: 2}
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
