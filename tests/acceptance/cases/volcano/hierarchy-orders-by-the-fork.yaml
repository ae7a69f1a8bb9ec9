# The leaf a2 holds nothing, and b1 half of what it deserves. But they are compared by their parents, and a is the
# fuller.
# args: --until 20m
# expect: running("in-b1") == 1 and running("in-a2") == 0
# expect: .queues[] | select(.name == "a") | .parent == "root" and (.quotas[] | select(.resource == "nvidia.com/gpu") | .used == 5 and .borrowed == 1)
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
metadata: {name: a1}
spec: {parent: a, deserved: {nvidia.com/gpu: 2}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a2}
spec: {parent: a, deserved: {nvidia.com/gpu: 2}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a}
spec: {deserved: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b}
spec: {deserved: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b1}
spec: {parent: b, deserved: {nvidia.com/gpu: 2}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: old-a1, namespace: ml}
spec:
  queue: a1
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 5}, limits: {nvidia.com/gpu: 5}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: old-b1, namespace: ml}
spec:
  queue: b1
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: filler, namespace: ml, annotations: {stowage/duration: 10m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: in-a2, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  queue: a2
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: in-b1, namespace: ml, annotations: {stowage/submit-at: 2m}}
spec:
  queue: b1
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
