# KAI's admission refuses it.
# refuse: fraction-beside-a-whole-gpu-is-refused.yaml:\d+.*gpu-fraction.*nvidia.com/gpu
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Pod
metadata: {name: both, annotations: {gpu-fraction: '0.5'}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
