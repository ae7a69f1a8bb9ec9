# A pod with no controller that matches a ReplicaSet's selector counts as one of its replicas.
# expect: running("web") == 3 and pod("stray").owner.name == "web"
# expect: pod("other").owner == null
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, pods: 110}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: stray, labels: {tier: web}}, spec: {containers: [{name: m, image: x}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: other, labels: {tier: db}}, spec: {containers: [{name: m, image: x}]}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {tier: web}}
  template: {metadata: {labels: {tier: web}}, spec: {containers: [{name: m, image: x}]}}
