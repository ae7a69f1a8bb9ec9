# Each of these could change a placement.
# args: --until 30m
# expect: noticed("queueDepthPerAction") and noticed("restrict-node-scheduling") and noticed("gpupack")
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata: {name: default}
spec:
  queueDepthPerAction: {allocate: 5}
  args: {restrict-node-scheduling: 'true'}
  plugins: {gpupack: {enabled: false}}
---
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
