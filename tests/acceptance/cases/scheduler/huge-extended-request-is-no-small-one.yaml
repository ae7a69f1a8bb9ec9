# A request for 2^32 + 1 GPUs is past the limit of a claim, and must not be cut down to one.
# expect: pod("huge").reason == "SchedulerError"
# expect: pod("huge").message | contains("exceeds the claim limit of 32")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, replicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: huge}
spec:
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 4294967297}}}]
