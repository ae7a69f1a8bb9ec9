# A job that was set aside is tried again once it asks for less, whatever else is applied with it.
# args: --until 10m
# expect: running("j") == 2
apiVersion: v1
kind: Node
metadata:
  name: n
  labels: {kubernetes.io/hostname: n}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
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
spec:
  parallelism: 8
  completions: 8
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
        completions: 8
        suspend: true
        template:
          spec:
            containers:
            - name: m
              image: x
              resources:
                requests: {cpu: 1}
            restartPolicy: Never
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata: {name: other, namespace: default}
      spec: {clusterQueue: q}
