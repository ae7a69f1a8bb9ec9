# The urgent job has pods at 61 s, evicts the two highest indexes, and is pipelined until their 30 s of grace are over.
# args: --until 5m
# expect: in_phase("low"; "Failed") | map(.name) == ["low-worker-2", "low-worker-3"] and all(.[]; .message == "Pod is evicted, because of preempt")
# expect: started("urgent") == 91
# expect: running("low") == 2 and pending("low") == 2
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, preempt"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang, enablePreemptable: false}
      - {name: conformance}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: low, namespace: ml}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: urgent, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  priorityClassName: high
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
