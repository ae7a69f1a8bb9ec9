# The selector in a recorded Workload is that of the job before the edit.
# args: --until 10m
# expect: nodes_of("j") == ["nb"]
apiVersion: v1
kind: Node
metadata:
  name: na
  labels: {kubernetes.io/hostname: na, z: a}
status:
  allocatable: {cpu: 4, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: nb
  labels: {kubernetes.io/hostname: nb, z: b}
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
  suspend: false
  template:
    spec:
      containers:
      - name: m
        image: x
        resources:
          requests: {cpu: 1}
      restartPolicy: Never
      nodeSelector: {z: a}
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
  podSets:
  - name: main
    count: 1
    template:
      spec:
        nodeSelector: {z: a}
status:
  admission:
    clusterQueue: q
    podSetAssignments:
    - name: main
      count: 1
      flavors: {cpu: f}
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: s}
spec:
  timeline:
  - at: 1m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata:
        name: j
        namespace: default
        labels: {kueue.x-k8s.io/queue-name: q}
      spec:
        parallelism: 2
        completions: 2
        suspend: true
        template:
          spec:
            containers:
            - name: m
              image: x
              resources:
                requests: {cpu: 1}
            restartPolicy: Never
            nodeSelector: {z: b}
