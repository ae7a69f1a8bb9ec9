# A pod that asks for nothing needs only a place among the pods of a node.
# args: --until 5m
# expect: running("idle") == 2
# expect: pod("idle-worker-2").message == "0/1 nodes are unavailable: 1 node(s) pod number exceeded."
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 2, nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: idle, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {}}]
