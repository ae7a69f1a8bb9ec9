# Each node has a pod that may not be taken: gang keeps a job at its minimum, an annotation protects one, and
# conformance kube-system. Nor does a job evict if its class says Never.
# args: --until 5m
# expect: .figures.preemptions == 0
# expect: pending("urgent") == 1 and pending("polite") == 1
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, preempt"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {use: "a"}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {use: "a"}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: n3, labels: {use: "a"}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: n4, labels: {use: "b"}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: meek}
value: 10
preemptionPolicy: Never
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: whole, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        nodeSelector: {use: a}
        affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
          {matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: marked, namespace: ml, annotations: {stowage/submit-at: 5s}}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 2
    template:
      metadata: {annotations: {volcano.sh/preemptable: "false"}}
      spec:
        nodeName: n2
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: system, namespace: kube-system}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        nodeName: n3
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: spare, namespace: ml}
spec:
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        nodeSelector: {use: b}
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
        nodeSelector: {use: a}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: polite, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  priorityClassName: meek
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        nodeSelector: {use: b}
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
