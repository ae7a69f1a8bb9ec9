# Setting `active` on the Workload queues its job again.
# args: --until 10m
# expect: running("j") == 1 and started("j") == 60
apiVersion: v1
kind: Node
metadata:
  name: n
  labels: {kubernetes.io/hostname: n}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: q}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu]
    flavors:
    - name: f
      resources:
      - {name: cpu, nominalQuota: 4}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: q, namespace: default}
spec: {clusterQueue: q}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: j
  namespace: default
  labels: {kueue.x-k8s.io/queue-name: q}
  creationTimestamp: '2026-01-01T00:00:00Z'
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    spec:
      containers:
      - name: m
        image: x
        resources:
          requests: {cpu: 1}
      restartPolicy: Never
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: w
  namespace: default
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: j}
  creationTimestamp: '2026-01-01T00:00:00Z'
spec:
  active: false
  podSets:
  - {name: main, count: 1}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  timeline:
  - at: 1m
    apply:
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: Workload
      metadata:
        name: w
        namespace: default
        ownerReferences:
        - {apiVersion: batch/v1, kind: Job, name: j}
        creationTimestamp: '2026-01-01T00:00:00Z'
      spec:
        active: true
        podSets:
        - {name: main, count: 1}
