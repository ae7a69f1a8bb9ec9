# The launcher is made once the workers are ready, and joins them in their rack.
# args: --until 1h
# expect: running("mpi") == 3
# expect: domains_of("mpi"; "rack") == ["b"]
# expect: [.events[] | select(.name == "mpi" and .type == "WorkloadEvicted") | .time] == []
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {kubernetes.io/hostname: a1, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: a2, labels: {kubernetes.io/hostname: a2, gpu: h100, rack: a}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {kubernetes.io/hostname: b1, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b2, labels: {kubernetes.io/hostname: b2, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b3, labels: {kubernetes.io/hostname: b3, gpu: h100, rack: b}}
status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: dc}
spec:
  levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  nodeLabels: {gpu: h100}
  topologyName: dc
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 800}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: mpi, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  launcherCreationPolicy: WaitForWorkersReady
  mpiReplicaSpecs:
    Launcher:
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: rack
            kueue.x-k8s.io/podset-group-name: all
        spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
    Worker:
      replicas: 2
      template:
        metadata:
          annotations:
            kueue.x-k8s.io/podset-required-topology: rack
            kueue.x-k8s.io/podset-group-name: all
        spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
