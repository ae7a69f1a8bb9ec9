# A fraction is an annotation, so to the autoscaler the pod fits on the full node that is there, and nothing is bought.
# args: --until 30m
# expect: pending("half") == 1 and pool_size("h100") == 1
# expect: any(.disagreements[]; .type == "FractionNotSeen")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 0, maxReplicas: 4}
---
apiVersion: v1
kind: Pod
metadata: {name: big}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: half, annotations: {gpu-fraction: '0.5', stowage/submit-at: 15m}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work}]
