# Four idle GPUs keep 12 of the 16 CPUs, so two pods of 2 fit. A negative proportion counts as 1.
# args: --until 1m
# expect: running("etl") == 2
# expect: pod("etl-w-2").message == "0/1 nodes are unavailable: 1 proportional of resource nvidia.com/gpu check failed."
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 4}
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
      - name: resource-strategy-fit
        arguments:
          proportional:
            enable: true
            resources: nvidia.com/gpu
            resourceProportion: {nvidia.com/gpu.cpu: 3, nvidia.com/gpu.memory: -1}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: etl}
spec:
  minAvailable: 1
  tasks:
  - name: w
    replicas: 3
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 2}
