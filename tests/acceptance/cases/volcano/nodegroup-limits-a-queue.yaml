# The queue may use one group, and there up to 8 CPUs.
# args: --until 1m
# expect: running("train") == 2 and nodes_of("train") == ["n1"]
# expect: pod("train-w-2").message == "0/3 nodes are unavailable: 1 node does not satisfy the node group affinity, 1 node group label not found, 1 node group resource limit exceeded."
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, volcano.sh/nodegroup-name: fast}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {kubernetes.io/hostname: n2, volcano.sh/nodegroup-name: slow}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels: {kubernetes.io/hostname: n3}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: enqueue, allocate
    tiers:
    - plugins:
      - {name: gang}
      - {name: predicates}
      - {name: nodegroup}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
  annotations: {volcano.sh/nodegroup-resource-limits: '{"fast": {"cpu": "8"}}'}
spec:
  affinity:
    nodeGroupAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [fast]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  queue: research
  minAvailable: 1
  tasks:
  - name: w
    replicas: 3
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 4}
