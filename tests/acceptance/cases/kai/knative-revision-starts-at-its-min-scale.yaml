# The pods of a revision are a gang of its min-scale, so room for two starts none of three.
# args: --until 30m
# expect: running("chat") == 0 and pending("chat") == 3 and workload("chat").waitingOn == "Gang"
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: chat}
spec:
  template:
    metadata:
      labels: {kai.scheduler/preemptibility: preemptible}
      annotations: {autoscaling.knative.dev/min-scale: "3"}
    spec:
      schedulerName: kai-scheduler
      containers: [{image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
