# Weights of 3 and 1 split the 16 CPUs 12 to 4.
# args: --until 1m
# expect: running("heavy") == 12 and running("light") == 4
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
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
      - {name: drf, enableHierarchy: true}
      - {name: predicates}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: eng
  annotations: {volcano.sh/hierarchy: root/eng, volcano.sh/hierarchy-weights: 1/3}
spec: {}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: sci
  annotations: {volcano.sh/hierarchy: root/sci, volcano.sh/hierarchy-weights: 1/1}
spec: {}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: heavy}
spec:
  queue: eng
  minAvailable: 1
  tasks:
  - name: w
    replicas: 20
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 1}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: light}
spec:
  queue: sci
  minAvailable: 1
  tasks:
  - name: w
    replicas: 20
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 1}
