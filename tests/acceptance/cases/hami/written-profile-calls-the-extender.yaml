# The default scheduler itself calls HAMi, so no webhook is needed, and a card is not given out twice.
# expect: running("serve") == 2 and pending("serve") == 1 and (noticed("extender") | not)
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
extenders:
- filterVerb: filter
  managedResources:
  - {name: nvidia.com/gpu, ignoredByScheduler: true}
  - {name: nvidia.com/gpumem, ignoredByScheduler: true}
---
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 20}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 3
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 15000}}}]
