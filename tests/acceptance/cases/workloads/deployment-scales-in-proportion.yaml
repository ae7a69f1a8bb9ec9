# A rollout of 10 is stuck at 8 old pods and 5 new. Scaled to 15, each ReplicaSet grows by its share, to 11 and 7: the
# figures of the Kubernetes manual's example.
# expect: running("web") == 11 and pending("web") == 7
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, pods: 110}}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: scaled}
spec:
  timeline:
  - at: 0s
    apply:
    - &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: &first
        replicas: 10
        strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: m, image: x}]}}
  - at: 1m
    apply:
    - <<: *web
      spec: &stuck
        <<: *first
        template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {none: such}, containers: [{name: m, image: x}]}}
  - at: 5m
    apply: [{<<: *web, spec: {<<: *stuck, replicas: 15}}]
