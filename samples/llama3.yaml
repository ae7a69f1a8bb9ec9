# 54 days of one training job on 16,384 H100s, with parts failing as often as they did while Llama 3 405B was trained
# (419 interruptions). The repair time, the spare servers and the checkpoint figures are examples: the paper has none.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: llama3}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true}
  until: 54d
  deviceHealth: Evict
  failures: {preset: Llama3, repairTime: 8h}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  replicas: 2048
  zones: [zone-a]
  nodesPerRack: 4
  racksPerBlock: 32
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: whole-server, namespace: research}
spec:
  spec:
    devices:
      requests:
      - {name: gpus, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
      - {name: nics, exactly: {deviceClassName: dra.net, count: 8}}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: pretrain, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 2040}}
---
# Eight servers are left spare, so that a failed one can be replaced before it is repaired.
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  namespace: research
  annotations:
    stowage/duration: 60d
    stowage/lockstep: "true"
    stowage/checkpoint-interval: 15m
    stowage/restart-time: 5m
spec:
  parallelism: 2040
  completions: 2040
  completionMode: Indexed
  # Counted by index, a lost pod is replaced after 10 s, and not after the 10 min that back-off for the whole Job reaches.
  backoffLimitPerIndex: 20
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: pretrain}
      resourceClaims: [{name: server, resourceClaimTemplateName: whole-server}]
      containers:
      - name: trainer
        image: example.com/pretrain:1
        resources:
          requests: {cpu: "96", memory: 1500Gi}
          claims: [{name: server}]
