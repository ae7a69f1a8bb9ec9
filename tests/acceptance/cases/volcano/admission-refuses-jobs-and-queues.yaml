# A Job needs an open leaf queue, and a child may not have more than its parent.
# args: --until 1m
# expect: .pods == [] and all(.workloads[]; .waitingOn == "Invalid")
# expect: noticed("can not submit job to root queue;") and noticed("queue `inner` has 1 child queues;")
# expect: noticed("queue `shut` status is `Closed`;")
# expect: noticed("queue greedy capability.nvidia.com/gpu.=8 exceeds its ancestor") and noticed("unable to find job queue")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: inner}
spec: {capability: {nvidia.com/gpu: 4}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: leaf}
spec: {parent: inner}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: greedy}
spec: {parent: inner, capability: {nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: shut}
spec: {}
status: {state: Closed}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: to-root, namespace: ml}
spec:
  queue: root
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: to-inner, namespace: ml}
spec:
  queue: inner
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: to-shut, namespace: ml}
spec:
  queue: shut
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: to-greedy, namespace: ml}
spec:
  queue: greedy
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
