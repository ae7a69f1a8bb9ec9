# With every score off but NodeResourcesFit's, set to pack, the pod joins the fuller node in spite of its preference.
# NodeAffinity still filters.
# expect: pod("packed").node == "n1" and pod("pinned").node == "n2"
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- schedulerName: default-scheduler
  plugins: {score: {disabled: [{name: '*'}], enabled: [{name: NodeResourcesFit, weight: 1}]}}
  pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {tier: new}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: resident}
spec:
  nodeName: n1
  containers: [{name: main, image: work, resources: {requests: {cpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: packed}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 100, preference: {matchExpressions: [{key: tier, operator: Exists}]}}
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pinned}
spec:
  nodeSelector: {tier: new}
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
