# Both providers have three of the four nodes that are asked for. The atomic one delivers none.
# args: --until 9m
# expect: pool_size("atomic") == 0 and pool_size("plain") == 3
# expect: [.events[] | select(.type == "ProvisioningAnswered" and .name == "strict") | .message] == ["Capacity is not found, CA will try to find it later."]
# expect: [.events[] | select(.type == "ProvisioningAnswered" and .name == "loose") | .message] == ["Capacity is found in the cluster"]
# expect: [.events[] | select(.type == "FailedToScaleUpGroup") | .name] | unique == ["atomic"]
# expect: [.events[] | select(.type == "ScaleUpFailed") | .name] | unique == ["plain"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: atomic}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  providerStock: 3
  atomicScaleUp: true
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: plain}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  maxReplicas: 8
  providerStock: 3
---
apiVersion: v1
kind: PodTemplate
metadata: {name: strict}
template:
  spec:
    nodeSelector: {stowage/pool: atomic}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: strict}
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  podSets: [{podTemplateRef: {name: strict}, count: 4}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: loose}
template:
  spec:
    nodeSelector: {stowage/pool: plain}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: loose}
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  podSets: [{podTemplateRef: {name: loose}, count: 4}]
