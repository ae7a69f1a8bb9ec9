# Two jobs of 6 CPUs under a quota of 10: the second is not admitted, though both come in one session.
# args: --until 1m
# expect: running("first") == 2 and pods("second") == [] and workload("second").waitingOn == "Quota"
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
      - {name: resourcequota}
      - {name: predicates}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec:
  hard: {requests.cpu: 10}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: first}
spec:
  tasks:
  - name: w
    replicas: 2
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 3}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: second}
spec:
  tasks:
  - name: w
    replicas: 2
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 3}
