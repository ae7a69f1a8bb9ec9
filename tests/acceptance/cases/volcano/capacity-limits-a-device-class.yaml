# Each pod claims two devices, and the queue may have five. A gang of five pods gives its devices back when its last
# finds none.
# args: --until 5m
# expect: running("limited") == 2 and pending("limited") == 2
# expect: running("gang") == 0 and .summary.gpusAllocated == 4
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: predicates}
      - {name: nodeorder}
      - {name: capacity}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: pool}
spec: {machine: hgx-h100, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: two, namespace: ml}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}]}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: five}
spec: {capability: {deviceclass/gpu.nvidia.com: 5}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: limited, namespace: ml}
spec:
  queue: five
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
        containers: [{name: main, resources: {requests: {cpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: gang, namespace: ml, annotations: {stowage/submit-at: 1m}}
spec:
  tasks:
  - name: worker
    replicas: 5
    template:
      spec:
        resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
        containers: [{name: main, resources: {requests: {cpu: 1}}}]
