# Two teams share a Kueue cohort. Vision borrows the GPUs that speech leaves idle; when speech wants them, Kueue
# evicts vision's newest jobs, and admits them again once speech is done.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: kueue-cohort}
spec:
  until: 4h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 8
  nodesPerRack: 4
  pricePerHour: 55
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {stowage/pool: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: research}
---
# Each team owns half of the 64 GPUs. A LocalQueue named default takes all the jobs of its namespace.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: vision}
spec:
  cohortName: research
  namespaceSelector: {}
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: h100
      resources: [{name: nvidia.com/gpu, nominalQuota: 32}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: default, namespace: vision}
spec: {clusterQueue: vision}
---
# Speech lends at most 24, so that one server is always there for it without a preemption.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: speech}
spec:
  cohortName: research
  namespaceSelector: {}
  preemption: {reclaimWithinCohort: Any}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: h100
      resources: [{name: nvidia.com/gpu, nominalQuota: 32, lendingLimit: 24}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: default, namespace: speech}
spec: {clusterQueue: speech}
---
# This fills vision's own quota, and is never a victim.
apiVersion: batch/v1
kind: Job
metadata:
  name: backbone
  namespace: vision
  annotations: {stowage/submit-at: 0s, stowage/duration: 6h}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
---
# These two borrow all that speech lends.
apiVersion: batch/v1
kind: Job
metadata:
  name: detector
  namespace: vision
  annotations: {stowage/submit-at: 10m, stowage/duration: 90m}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: segmenter
  namespace: vision
  annotations: {stowage/submit-at: 20m, stowage/duration: 90m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
---
# This one waits, though eight GPUs are idle.
apiVersion: batch/v1
kind: Job
metadata:
  name: ablation
  namespace: vision
  annotations: {stowage/submit-at: 30m, stowage/duration: 30m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
---
# This starts at once, on the quota that speech keeps.
apiVersion: batch/v1
kind: Job
metadata:
  name: tokenizer
  namespace: speech
  annotations: {stowage/submit-at: 45m, stowage/duration: 1h}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
---
# This is within the quota of speech, so both borrowers make way.
apiVersion: batch/v1
kind: Job
metadata:
  name: acoustic
  namespace: speech
  annotations: {stowage/submit-at: 1h, stowage/duration: 45m}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 8}}}]
