# With the gate set off the NamespaceQueue is refused, and so is its job.
# args: --until 1m --feature-gates NamespaceQueue=false
# expect: noticed("NamespaceQueue feature is disabled") and workload("train").waitingOn == "Invalid"
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: own, namespace: ml}
spec: {}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  queue: namespace/own
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
