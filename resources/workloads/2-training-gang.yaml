# Training gang
# 3 pods × 8 GPUs, one rack
apiVersion: batch/v1
kind: Job
metadata:
  name: gang
  namespace: default
  annotations: {stowage/duration: 2h, stowage/lockstep: "true"}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: gang}
      resourceClaims: [{name: devices, resourceClaimTemplateName: gang}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 48, memory: 512Gi}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: gang, namespace: default}
spec:
  schedulingPolicy: {gang: {minCount: 3}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gang, namespace: default}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
