# Training job
# 2 pods × 8 GPUs, in lockstep
apiVersion: batch/v1
kind: Job
metadata:
  name: training
  namespace: default
  annotations: {stowage/duration: 2h, stowage/lockstep: "true"}
spec:
  parallelism: 2
  completions: 2
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: devices, resourceClaimTemplateName: training}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 48, memory: 512Gi}, claims: [{name: devices}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: training, namespace: default}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
