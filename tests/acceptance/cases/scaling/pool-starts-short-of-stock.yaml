# expect: pool_size("gpu") == 2 and noticed("2 of its 4 replicas")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 4
  providerStock: 2
