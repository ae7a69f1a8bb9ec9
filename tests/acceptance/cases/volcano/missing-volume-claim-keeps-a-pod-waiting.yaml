# Volcano has no VolumeRestrictions filter, so it is VolumeZone that misses the claim.
# args: --until 1m
# expect: pod("train-w-0").message == "0/1 nodes are unavailable: 1 plugin VolumeZone pre-predicates failed persistentvolumeclaim \"data\" not found."
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  tasks:
  - name: w
    replicas: 1
    template:
      spec:
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: data}
        containers:
        - name: main
          resources:
            requests: {cpu: 1}
