# A provider's name for the machine, a label that follows from it, an open label, and the second value of a requirement.
# args: --until 1h
# expect: running("by-type") == 1 and running("by-family") == 1 and running("by-team") == 1 and running("by-zone") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 8
  pricePerHour: 55
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    spec:
      requirements:
      - {key: team, operator: Exists, values: []}
      - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: by-type}
spec:
  replicas: 1
  selector: {matchLabels: {app: by-type}}
  template:
    metadata: {labels: {app: by-type}}
    spec:
      nodeSelector: {node.kubernetes.io/instance-type: p5.48xlarge}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: by-family}
spec:
  replicas: 1
  selector: {matchLabels: {app: by-family}}
  template:
    metadata: {labels: {app: by-family}}
    spec:
      nodeSelector: {karpenter.k8s.aws/instance-family: p5}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: by-team}
spec:
  replicas: 1
  selector: {matchLabels: {app: by-team}}
  template:
    metadata: {labels: {app: by-team}}
    spec:
      nodeSelector: {team: vision}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: by-zone}
spec:
  replicas: 1
  selector: {matchLabels: {app: by-zone}}
  template:
    metadata: {labels: {app: by-zone}}
    spec:
      nodeSelector: {topology.kubernetes.io/zone: b}
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
