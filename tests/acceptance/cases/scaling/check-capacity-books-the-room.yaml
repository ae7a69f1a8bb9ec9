# The first request books both nodes for ten minutes, so the second, which may not retry, fails. Nothing is bought.
# expect: pool_size("gpu") == 2
# expect: [.events[] | select(.type == "ProvisioningAnswered" and .name == "first") | .message] == ["Capacity is found in the cluster", "Capacity reservation time is expired"]
# expect: [.events[] | select(.type == "ProvisioningAnswered" and .name == "second") | .message] == ["CA could not find requested capacity"]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}}
  replicas: 2
  maxReplicas: 8
---
apiVersion: v1
kind: PodTemplate
metadata: {name: first}
template:
  spec:
    nodeSelector: {stowage/pool: gpu}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: first}
spec:
  provisioningClassName: check-capacity.autoscaling.x-k8s.io
  podSets: [{podTemplateRef: {name: first}, count: 2}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: second}
template:
  spec:
    nodeSelector: {stowage/pool: gpu}
    containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: second}
spec:
  provisioningClassName: check-capacity.autoscaling.x-k8s.io
  podSets: [{podTemplateRef: {name: second}, count: 1}]
  parameters: {noRetry: "true"}
