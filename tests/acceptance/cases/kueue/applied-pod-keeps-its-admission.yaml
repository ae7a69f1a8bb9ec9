# Applying an admitted pod again leaves it its flavor's selector, and cannot make it ask for more.
# args: --until 20m
# expect: started("same") | near(600; 5)
# expect: nodes_of("same") == ["gpu-0"] and nodes_of("grown") == ["gpu-0"]
# expect: .summary.gpusAllocated == 4
# expect: noticed("spec of an existing pod cannot change")
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: spare}
spec:
  replicas: 1
  template: {node: {status: {allocatable: {cpu: 64, nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {stowage/pool: gpu}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: v1
kind: Pod
metadata: {name: squatter, annotations: {stowage/duration: 10m}}
spec: {restartPolicy: Never, nodeName: gpu-0, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: same, labels: {kueue.x-k8s.io/queue-name: team}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: grown, labels: {kueue.x-k8s.io/queue-name: team}}
spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: v1
      kind: Pod
      metadata: {name: same, labels: {kueue.x-k8s.io/queue-name: team}}
      spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 2}}}]}
  - at: 6m
    apply:
    - apiVersion: v1
      kind: Pod
      metadata: {name: grown, labels: {kueue.x-k8s.io/queue-name: team}}
      spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}
