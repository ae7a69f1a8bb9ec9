# On 1.37.2 it goes to whichever back-off ends first.
# args: --until 1h
# expect: running("first") == 2 and pending("second") == 2 and noticed("race")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: v1
kind: Pod
metadata: {name: holder, annotations: {stowage/duration: 10m}}
spec:
  restartPolicy: Never
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: first, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
---
apiVersion: v1
kind: Pod
metadata: {name: first-0, labels: {app: first}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingGroup: {podGroupName: first}
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-1, labels: {app: first}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingGroup: {podGroupName: first}
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: second, annotations: {stowage/submit-at: 2m}}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
---
apiVersion: v1
kind: Pod
metadata: {name: second-0, labels: {app: second}, annotations: {stowage/submit-at: 2m}}
spec:
  schedulingGroup: {podGroupName: second}
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second-1, labels: {app: second}, annotations: {stowage/submit-at: 2m}}
spec:
  schedulingGroup: {podGroupName: second}
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
