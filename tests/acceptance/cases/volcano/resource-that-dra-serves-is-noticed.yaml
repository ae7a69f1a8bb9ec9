# expect: noticed("only a device plugin's nvidia.com/gpu counts")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, replicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  schedulerName: volcano
  containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]
