# A GPU has three tenths left. The fix that buys nothing asks for those.
# args: --until 30m
# expect: running("first") == 1 and pending("second") == 1
# expect: [.pods[] | select(.namespace == "kai-resource-reservation" and .phase == "Running")] | length == 1
# ask: explain pod/second => offers("lower its gpu-fraction from 0.5 to 0.3")
apiVersion: v1
kind: Node
metadata: {name: a, labels: {nvidia.com/gpu.memory: '40000'}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: first, annotations: {gpu-fraction: '0.7'}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: second, annotations: {gpu-fraction: '0.5', stowage/submit-at: 1m}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work}]
