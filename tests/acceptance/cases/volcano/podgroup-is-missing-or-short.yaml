# A pod whose PodGroup does not exist is left out, as is a gang with too few pods, until the group is applied.
# args: --until 5m
# expect: started("orphan") == 120
# expect: pending("short") == 2 and workload("short").waitingOn == "Gang"
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orphan, namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: orphan}}
  template:
    metadata: {labels: {app: orphan}, annotations: {scheduling.k8s.io/group-name: later}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: later, namespace: ml, annotations: {stowage/submit-at: 2m}}
spec:
  minMember: 1
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: three, namespace: ml}
spec:
  minMember: 3
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: short, namespace: ml}
spec:
  replicas: 2
  selector: {matchLabels: {app: short}}
  template:
    metadata: {labels: {app: short}, annotations: {scheduling.k8s.io/group-name: three}}
    spec:
      schedulerName: volcano
      containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
