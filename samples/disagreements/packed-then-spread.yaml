# Karpenter sees that the pods of the third node fit on the other two, the large one on the emptier. The scheduler gives
# the emptier to the small one, which comes first, and the large one needs a new node. Try the MostAllocated strategy.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: packed-then-spread}
spec:
  until: 2h
  autoscaler: {model: Karpenter}
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- pluginConfig:
  - name: NodeResourcesFit
    args: {scoringStrategy: {type: LeastAllocated}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: owned}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  replicas: 2
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: rented}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 4
  pricePerHour: 55
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: resident-a}
spec:
  replicas: 1
  selector: {matchLabels: {app: resident-a}}
  template:
    metadata: {labels: {app: resident-a}}
    spec:
      nodeSelector: {kubernetes.io/hostname: owned-0}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 48, memory: 768Gi, nvidia.com/gpu: 4}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: resident-b}
spec:
  replicas: 1
  selector: {matchLabels: {app: resident-b}}
  template:
    metadata: {labels: {app: resident-b}}
    spec:
      nodeSelector: {kubernetes.io/hostname: owned-1}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 84, memory: 1344Gi, nvidia.com/gpu: 7}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: batch-a
  annotations: {stowage/duration: 20m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/hostname: owned-0}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: batch-b
  annotations: {stowage/duration: 20m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/hostname: owned-1}
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: small, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: small}}
  template:
    metadata: {labels: {app: small}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 12, memory: 192Gi, nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: large}}
  template:
    metadata: {labels: {app: large}}
    spec:
      containers:
      - name: main
        image: example.com/work
        resources: {limits: {cpu: 48, memory: 768Gi, nvidia.com/gpu: 4}}
