# A StatefulSet is admitted whole or not at all; a Deployment pod by pod.
# args: --until 10m
# expect: running("small") == 2 and running("large") == 0
# expect: running("web") == 3 and pending("web") == 1
# expect: workload("large") | .state == "Waiting" and .waitingOn == "Quota"
# expect: workload("web") | .state == "Waiting" and .waitingOn == "Quota"
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}
  replicas: 2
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
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 5}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: small
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 2
  selector: {matchLabels: {app: small}}
  template:
    metadata: {labels: {app: small}}
    spec:
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: large
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 4
  selector: {matchLabels: {app: large}}
  template:
    metadata: {labels: {app: large}}
    spec:
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
