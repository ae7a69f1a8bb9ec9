# A recorded Deployment has a Pending pod, which lacks a toleration. One server is not Ready.
# expect: [.pods[] | select(.phase == "Pending")] | length == 1
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {taints: [{key: dedicated, value: ml, effect: NoSchedule}]},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]},
 status: {allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 4}, conditions: [{type: Ready, status: "False"}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {
 metadata: {labels: {app: web}}, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, labels: {app: web},
 ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]},
 spec: {selector: {matchLabels: {app: web}}, template: {
 metadata: {labels: {app: web}}, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web-1-x, labels: {app: web},
 ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, controller: true}]}, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}],
 }}
