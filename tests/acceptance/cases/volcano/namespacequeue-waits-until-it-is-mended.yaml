# Its capability is above its parent's, so it is not Ready and its job waits, until the parent's is raised.
# args: --until 10m
# expect: noticed("ParentConstraintViolation")
# expect: started("train") | near(300; 2)
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
      - {name: capacity, enableHierarchy: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {allowedNamespaces: [ml], capability: {nvidia.com/gpu: 2}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: own, namespace: ml}
spec: {parent: cluster/research, capability: {nvidia.com/gpu: 4}}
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
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: changes}
spec:
  timeline:
  - at: 5m
    apply:
    - {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: research},
       spec: {allowedNamespaces: [ml], capability: {nvidia.com/gpu: 4}}}
