# Two namespaces want more than four GPUs each, so four is the share. The gate turns away the Deployment of the one that
# holds it, but not its Volcano Job, which has no pods yet.
# args: --until 5m
# expect: workload("more").waitingOn == "Quota" and pending("more") == 1
# expect: running("sneaks") == 1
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
      - {name: fairshare, arguments: {fairshare.enableEnqueueGate: "true"}}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: held, namespace: a}
spec:
  replicas: 4
  selector: {matchLabels: {app: held}}
  template:
    metadata: {labels: {app: held}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rival, namespace: b, annotations: {stowage/submit-at: 30s}}
spec:
  replicas: 1
  selector: {matchLabels: {app: rival}}
  template:
    metadata: {labels: {app: rival}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 6}, limits: {nvidia.com/gpu: 6}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: more, namespace: a, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: more}}
  template:
    metadata: {labels: {app: more}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sneaks, namespace: a, annotations: {stowage/submit-at: 2m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
