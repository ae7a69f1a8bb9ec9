# The scheduler's own Deployment gives its name and its policies. A pod's annotation goes before a flag.
# expect: nodes_of("spread") == ["one", "two"] and (nodes_of("packed") | length) == 1
# expect: .summary.gpusAllocated == 2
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
  name: one
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-a","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-b","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 20}}
---
apiVersion: v1
kind: Node
metadata:
  name: two
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-c","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true},
      {"id":"GPU-d","count":10,"devmem":23034,"devcore":100,"type":"NVIDIA L4","mode":"hami-core","health":true}]'
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 20}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sharer, namespace: kube-system}
spec:
  selector: {matchLabels: {app: sharer}}
  template:
    metadata: {labels: {app: sharer}}
    spec:
      containers:
      - name: extender
        image: example.com/hami
        command: [scheduler, --scheduler-name=sharer, --node-scheduler-policy=spread, --gpu-scheduler-policy=binpack, -v=4]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spread}
spec:
  replicas: 4
  selector: {matchLabels: {app: spread}}
  template:
    metadata: {labels: {app: spread}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: packed, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 3
  selector: {matchLabels: {app: packed}}
  template:
    metadata: {labels: {app: packed}, annotations: {hami.io/node-scheduler-policy: binpack}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
