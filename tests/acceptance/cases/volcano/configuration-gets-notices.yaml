# What Volcano would ignore, and what is not modelled, is said with its line.
# args: --until 1m
# expect: .notices[] | select(.message | contains("the plugin numa-aware is not modelled")) | .line == 13
# expect: noticed("halfLifeMinutes: Volcano ignores it") and noticed("the action shuffle is not modelled")
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "allocate, shuffle"
    tiers:
    - plugins:
      - {name: numa-aware}
      - {name: fairshare, arguments: {fairshare.halfLifeMinutes: 60}}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
