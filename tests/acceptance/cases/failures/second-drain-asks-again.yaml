# kubectl gives up on a pod that two budgets select. A later drain is a new kubectl, which asks again.
# args: --until 1h
# expect: failed("a") == 1 and failed("b") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.37'
  featureGates: {}
  timeline:
  - {at: 10m, drain: n1}
  - {at: 15m, uncordon: n1}
  - at: 20m
    delete: {kind: PodDisruptionBudget, name: two}
  - at: 20m
    delete: {kind: PodDisruptionBudget, name: three}
  - {at: 30m, drain: n1}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110', nvidia.com/gpu: '4'}
---
apiVersion: v1
kind: Pod
metadata:
  name: a
  labels: {app: a}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: b
  labels: {app: b}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: one}
spec:
  selector:
    matchLabels: {app: a}
  minAvailable: 0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: two}
spec:
  selector:
    matchLabels: {app: a}
  minAvailable: 0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: three}
spec:
  selector:
    matchLabels: {app: b}
  minAvailable: 1
