# Admission refuses it: "unable to find job plugin".
# refuse: horovod: Volcano has no such plugin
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
metadata: {name: odd}
spec:
  plugins:
    horovod: []
  tasks:
  - name: w
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {cpu: 1}
