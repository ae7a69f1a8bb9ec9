# No node has the label. 1.37.2 reports an error of the DynamicResources plugin.
# expect: pod("train").reason == "Unschedulable" and noticed("defect.*1.37.*tries none")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true, TopologyAwareWorkloadScheduling: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: train}
spec:
  schedulingPolicy: {gang: {minCount: 1}}
  schedulingConstraints: {topology: [{key: example.com/rack}]}
---
apiVersion: v1
kind: Pod
metadata: {name: train-0, labels: {app: train}}
spec:
  schedulingGroup: {podGroupName: train}
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
