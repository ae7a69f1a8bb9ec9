# The second leader finds no GPU, so its worker is not made.
# args: --until 1h
# expect: [pods("serve")[].name] | sort == ["serve-0", "serve-0-1", "serve-1"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "1"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 2
  startupPolicy: LeaderReady
  leaderWorkerTemplate:
    size: 2
    leaderTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    workerTemplate: {spec: {containers: [{name: main, image: work}]}}
