# A group in the middle of a tree is deleted. Its pods wait for it, and the rest are tried without them.
# args: --until 1h
# expect: pending("a-0") == 1 and pending("b-0") == 1
# ask: explain pod/b-0 => .summary | test("CompositePodGroup .* does not exist")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.37'
  featureGates: {GenericWorkload: true, TopologyAwareWorkloadScheduling: true, CompositePodGroup: true}
  timeline:
  - at: 5m
    delete: {kind: CompositePodGroup, name: mid}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110', nvidia.com/gpu: '4'}
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: CompositePodGroup
metadata: {name: root}
spec:
  schedulingPolicy:
    gang: {minGroupCount: 1}
  workloadRef: {workloadName: w, templateName: root}
  schedulingConstraints:
    topology:
    - {key: example.com/rack}
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: CompositePodGroup
metadata: {name: mid}
spec:
  schedulingPolicy:
    gang: {minGroupCount: 1}
  workloadRef: {workloadName: w, templateName: mid}
  parentCompositePodGroupName: root
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: a}
spec:
  schedulingPolicy:
    gang: {minCount: 1}
  parentCompositePodGroupName: root
  workloadRef: {workloadName: w, templateName: a}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: b}
spec:
  schedulingPolicy:
    gang: {minCount: 1}
  parentCompositePodGroupName: mid
  workloadRef: {workloadName: w, templateName: b}
---
apiVersion: v1
kind: Pod
metadata: {name: a-0}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  schedulingGroup: {podGroupName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: b-0}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  schedulingGroup: {podGroupName: b}
