# Six of 8 GPUs are taken for 10 m, so the master and three workers start together after that.
# args: --until 15m
# expect: workload("set").state == "Succeeded"
# expect: running("torch") == 4 and (started("torch") | near(600; 5))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    node: {status: {allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8, pods: 110}}}
  replicas: 2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: set
  labels: {kueue.x-k8s.io/queue-name: team}
  annotations: {stowage/duration: 10m}
spec:
  replicatedJobs:
  - name: workers
    replicas: 2
    template:
      spec:
        parallelism: 3
        completions: 3
        template:
          spec:
            restartPolicy: Never
            containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: torch
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
    Worker:
      replicas: 3
      template:
        spec:
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
