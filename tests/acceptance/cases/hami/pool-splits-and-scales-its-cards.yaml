# Each of four cards counts for twice its 22,888 MiB, and takes two pods.
# expect: .summary.gpus == 4 and running("serve") == 8 and pending("serve") == 1
# ask: explain deployment/serve => says("as many pods as HAMi allows \\(2\\)") and first_fix("let 3 pods share a GPU")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: l4-server
  replicas: 1
  hami: {splitCount: 2, memoryScaling: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 9
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 15000}}}]
