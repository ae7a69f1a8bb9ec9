# Two teams divide a cluster Queue with NamespaceQueues of their own. Vision borrows all but the 8 GPUs that speech is
# guaranteed; after an hour speech asks for the 16 that it deserves, and reclaims them.
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill, reclaim"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
      - {name: capacity, enableHierarchy: true}
    - plugins:
      - {name: drf}
      - {name: predicates}
      - {name: nodeorder}
      - {name: binpack}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 4, pricePerHour: 55}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {allowedNamespaces: [vision, speech], capability: {nvidia.com/gpu: 32}, deserved: {nvidia.com/gpu: 32}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: team, namespace: vision}
spec: {parent: cluster/research, deserved: {nvidia.com/gpu: 16}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: train, namespace: vision}
spec: {parent: team, deserved: {nvidia.com/gpu: 12}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: eval, namespace: vision}
spec: {parent: team, deserved: {nvidia.com/gpu: 4}, capability: {nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: train, namespace: speech}
spec: {parent: cluster/research, guarantee: {resource: {nvidia.com/gpu: 8}}, deserved: {nvidia.com/gpu: 16}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detector, namespace: vision, annotations: {stowage/duration: 3h}}
spec:
  queue: namespace/train
  minAvailable: 2
  tasks:
  - name: worker
    replicas: 8
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: benchmark, namespace: vision, annotations: {stowage/duration: 4h}}
spec:
  queue: namespace/eval
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: recogniser, namespace: speech, annotations: {stowage/submit-at: 1h, stowage/duration: 1h}}
spec:
  queue: namespace/train
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: namespace-queues}
spec: {featureGates: {NamespaceQueue: true}}
