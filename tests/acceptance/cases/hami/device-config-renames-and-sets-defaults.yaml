# The ConfigMap renames the count, and gives 8,000 MiB to a pod that names no memory, so two of three fit one card. A
# pod that names only cores gets one card.
# expect: .summary.gpus == 1 and running("small") == 2 and pending("small") == 1
# expect: [.notices[] | select(.message | test("accelerator|vgpu"))] == []
apiVersion: v1
kind: ConfigMap
metadata: {name: hami-scheduler-device, namespace: kube-system}
data:
  device-config.yaml: |
    nvidia:
      resourceCountName: nvidia.com/vgpu
      resourceMemoryName: nvidia.com/gpumem
      resourceCoreName: nvidia.com/gpucores
      defaultMemory: 8000
      defaultGPUNum: 1
    hygon:
      resourceCountName: hygon.com/dcunum
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: hami-webhook}
webhooks:
- name: vgpu.hami.io
  namespaceSelector: {matchExpressions: [{key: hami.io/webhook, operator: NotIn, values: [ignore]}]}
  objectSelector: {matchExpressions: [{key: hami.io/webhook, operator: NotIn, values: [ignore]}]}
---
apiVersion: v1
kind: Node
metadata:
  name: l4
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-6f1d2c3b-4a5e-4f60-8a7b-9c0d1e2f3a4b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/vgpu: 10}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: small}
spec:
  replicas: 3
  selector: {matchLabels: {app: small}}
  template:
    metadata: {labels: {app: small}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpucores: 10}}}]
