# Batch job
# 1 pod × 1 nvidia.com/gpu
apiVersion: batch/v1
kind: Job
metadata:
  name: batch
  namespace: default
  annotations: {stowage/duration: 30m}
spec:
  parallelism: 1
  completions: 1
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: worker
        resources: {requests: {cpu: 4, memory: 16Gi}, limits: {nvidia.com/gpu: 1}}
