apiVersion: batch/v1
kind: Job
metadata:
  name: "prep"
  namespace: "ana"
  annotations: {stowage/submit-at: 0s, stowage/duration: 30m}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: job, resources: {requests: {}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: "train", namespace: "ana"}
spec: {schedulingPolicy: {gang: {minCount: 2}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: "train"
  namespace: "ana"
  annotations: {stowage/submit-at: 10m, stowage/duration: 2h, stowage/lockstep: "true"}
spec:
  parallelism: 2
  completions: 2
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: "train"}
      containers: [{name: main, image: job, resources: {requests: {}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: "eval"
  namespace: "bo"
  annotations: {stowage/submit-at: 20m, stowage/duration: 1h}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: job, resources: {requests: {}, limits: {nvidia.com/gpu: 4}}}]
