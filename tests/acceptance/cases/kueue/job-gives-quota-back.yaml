# After its first round of four the Job has one completion left, so three GPUs return at 10 m.
# args: --until 15m
# expect: started("next") | near(600; 5)
# expect: running("long") == 1
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}
  replicas: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: long
  labels: {kueue.x-k8s.io/queue-name: team}
  annotations: {stowage/duration: 10m}
spec:
  parallelism: 4
  completions: 5
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: next
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
