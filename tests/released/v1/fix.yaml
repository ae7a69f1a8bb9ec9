# Tolerate the taint gpu=present:NoSchedule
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
      tolerations:
      - key: gpu
        operator: Equal
        value: present
        effect: NoSchedule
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
  tolerations:
  - key: gpu
    operator: Equal
    value: present
    effect: NoSchedule
status:
  phase: Pending
