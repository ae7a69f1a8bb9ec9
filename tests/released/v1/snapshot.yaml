apiVersion: stowage/v1
kind: Snapshot
metadata:
  name: cluster
spec:
  takenAt: "2026-12-31T08:48:31Z"
  serverVersion: v1.37.0
  redacted: false
  unread: []
---
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  namespace: ml
  uid: p-1
  resourceVersion: "14"
  creationTimestamp: "2026-03-02T09:00:00Z"
  labels:
    app: db
  ownerReferences:
  - apiVersion: apps/v1
    kind: StatefulSet
    name: db
    uid: s-1
    controller: true
spec:
  nodeName: a
  containers:
  - name: main
    image: work
    resources:
      limits:
        nvidia.com/gpu: "1"
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  name: db-1
  namespace: ml
  uid: p-2
  resourceVersion: "15"
  creationTimestamp: "2026-03-02T09:00:05Z"
  labels:
    app: db
  ownerReferences:
  - apiVersion: apps/v1
    kind: StatefulSet
    name: db
    uid: s-1
    controller: true
spec:
  containers:
  - name: main
    image: work
    resources:
      limits:
        nvidia.com/gpu: "1"
status:
  phase: Pending
---
apiVersion: v1
kind: Node
metadata:
  name: a
  uid: n-1
  resourceVersion: "11"
  creationTimestamp: "2026-03-02T08:00:00Z"
  labels:
    kubernetes.io/hostname: a
status:
  allocatable:
    cpu: "16"
    memory: 64Gi
    pods: "110"
    nvidia.com/gpu: "1"
---
apiVersion: v1
kind: Node
metadata:
  name: b
  uid: n-2
  resourceVersion: "12"
  creationTimestamp: "2026-03-02T08:00:00Z"
  labels:
    kubernetes.io/hostname: b
spec:
  taints:
  - key: gpu
    value: present
    effect: NoSchedule
status:
  allocatable:
    cpu: "16"
    memory: 64Gi
    pods: "110"
    nvidia.com/gpu: "4"
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: ml
  uid: s-1
  resourceVersion: "13"
  creationTimestamp: "2026-03-02T09:00:00Z"
spec:
  replicas: 2
  selector:
    matchLabels:
      app: db
  template:
    metadata:
      labels:
        app: db
    spec:
      containers:
      - name: main
        image: work
        resources:
          limits:
            nvidia.com/gpu: "1"
        env:
        - name: DROPPED_0
