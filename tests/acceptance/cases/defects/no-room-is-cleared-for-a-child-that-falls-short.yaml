# One child is enough, and only the small one can ever fit. 1.37.2 evicts for a pod of the large one too.
# args: --until 1h
# expect: running("a-small") == 1 and running("batch") == 1 and noticed("defect.*1.37.*falls short")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true, TopologyAwareWorkloadScheduling: true, CompositePodGroup: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 100
---
apiVersion: v1
kind: Pod
metadata: {name: batch-0, labels: {app: batch}}
spec:
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: batch-1, labels: {app: batch}}
spec:
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: CompositePodGroup
metadata: {name: root, annotations: {stowage/submit-at: 1m}}
spec:
  workloadRef: {workloadName: w, templateName: root}
  schedulingPolicy: {gang: {minGroupCount: 1}}
  priorityClassName: high
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: a-small, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingPolicy: {gang: {minCount: 1}}
  parentCompositePodGroupName: root
  workloadRef: {workloadName: w, templateName: a-small}
  priorityClassName: high
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: b-large, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
  parentCompositePodGroupName: root
  workloadRef: {workloadName: w, templateName: b-large}
  priorityClassName: high
---
apiVersion: v1
kind: Pod
metadata: {name: a-small-0, labels: {app: a-small}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingGroup: {podGroupName: a-small}
  priorityClassName: high
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: b-large-0, labels: {app: b-large}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingGroup: {podGroupName: b-large}
  priorityClassName: high
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: b-large-1, labels: {app: b-large}, annotations: {stowage/submit-at: 1m}}
spec:
  schedulingGroup: {podGroupName: b-large}
  priorityClassName: high
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
