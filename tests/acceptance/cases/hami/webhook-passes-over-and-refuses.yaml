# The webhook leaves a pod with its label alone, so the default scheduler finds no nvidia.com/gpumem. It refuses a
# privileged pod, one that names its node, and more than all of a card.
# expect: pod("ignored").message | test("Insufficient nvidia.com/gpumem")
# expect: workload("privileged").message | endswith("admission webhook \"vgpu.hami.io\" denied the request: container main is privileged")
# expect: workload("pinned").message | endswith("denied the request: pod has node assigned")
# expect: workload("greedy").message | endswith("invalid nvidia.com/gpumem-percentage value 150 in container main: must be an integer between 0 and 100")
# ask: explain deployment/ignored => says("passes over pods with its labels") and first_fix("give it the scheduler hami-scheduler")
# ask: explain deployment/privileged => first_fix("without privileges")
# ask: explain deployment/pinned => first_fix("in place of nodeName")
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
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 10}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ignored}
spec:
  replicas: 1
  selector: {matchLabels: {app: ignored}}
  template:
    metadata: {labels: {app: ignored, hami.io/webhook: ignore}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: privileged}
spec:
  replicas: 1
  selector: {matchLabels: {app: privileged}}
  template:
    metadata: {labels: {app: privileged}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}, securityContext: {privileged: true}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pinned}
spec:
  replicas: 1
  selector: {matchLabels: {app: pinned}}
  template:
    metadata: {labels: {app: pinned}}
    spec:
      nodeName: l4
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 1000}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: greedy}
spec:
  replicas: 1
  selector: {matchLabels: {app: greedy}}
  template:
    metadata: {labels: {app: greedy}}
    spec:
      containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 150}}}]
