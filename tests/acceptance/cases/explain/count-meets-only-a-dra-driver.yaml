# In 1.34 DRAExtendedResource is off, so GPUs that only a DRA driver offers cannot be counted.
# args: --kubernetes-version 1.34
# expect: pending("train") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-server, replicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: train, labels: {app: train}}
spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
