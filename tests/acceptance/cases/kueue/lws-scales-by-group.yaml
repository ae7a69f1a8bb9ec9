# A second group comes at 5 m and takes the rest of the quota. It goes at 20 m, which admits the job.
# args: --until 1h
# expect: running("serve") == 2
# expect: pods("serve") | length == 4
# expect: started("next") | near(1215; 20)
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 4
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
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
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    leaderTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    workerTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: next, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 10m}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 5m
    apply:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        replicas: 2
        leaderWorkerTemplate:
          size: 2
          leaderTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
          workerTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
  - at: 20m
    apply:
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
      metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        replicas: 1
        leaderWorkerTemplate:
          size: 2
          leaderTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
          workerTemplate: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 3}}}]}}
