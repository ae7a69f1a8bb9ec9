# Three jobs wait. One is cut to fit, one is moved to another queue, and one is given a priority that preempts. A fourth
# is deleted and never runs.
# args: --until 30m
# expect: started("shrunk") | near(300; 5)
# expect: running("shrunk") == 2
# expect: started("moved") | near(600; 5)
# expect: started("raised") | near(915; 20)
# expect: pods("dropped") == []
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
  preemption: {withinClusterQueue: LowerPriority}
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
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: spare}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: spare}
spec:
  clusterQueue: spare
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 100
---
apiVersion: batch/v1
kind: Job
metadata: {name: holder, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shrunk, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 4
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: moved, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: raised, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: dropped, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - {at: 1m, delete: {kind: Job, name: dropped}}
  - at: 5m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: shrunk, labels: {kueue.x-k8s.io/queue-name: team}}
      spec:
        parallelism: 2
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - at: 10m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: moved, labels: {kueue.x-k8s.io/queue-name: spare}}
      spec:
        parallelism: 1
        completions: 1
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
  - at: 15m
    apply:
    - apiVersion: batch/v1
      kind: Job
      metadata: {name: raised, labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}}
      spec:
        parallelism: 1
        completions: 1
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}}
