# A request is charged the most that any device which it matches consumes: 10Gi for a small one, and 40Gi with no selector.
# args: --until 5m
# expect: running("small") == 2
# expect: workload("any") | .waitingOn == "Quota" and (.message | contains("insufficient unused quota for gpu.memory in flavor h100, 10Gi more needed"))
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: counters}
spec:
  driver: gpu.nvidia.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  sharedCounters: [{name: gpu, counters: {memory: {value: 80Gi}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: devices}
spec:
  driver: gpu.nvidia.com
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  devices:
  - {name: small-0, attributes: {profile: {string: small}}, consumesCounters: [{counterSet: gpu, counters: {memory: {value: 10Gi}}}]}
  - {name: small-1, attributes: {profile: {string: small}}, consumesCounters: [{counterSet: gpu, counters: {memory: {value: 10Gi}}}]}
  - {name: large, attributes: {profile: {string: large}}, consumesCounters: [{counterSet: gpu, counters: {memory: {value: 40Gi}}}]}
---
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
resources:
  deviceClassMappings:
  - name: gpu.memory
    deviceClassNames: [gpu.example.com]
    sources:
    - counter:
        name: memory
        driver: gpu.nvidia.com
        deviceSelector: {cel: {expression: 'device.driver == "gpu.nvidia.com"'}}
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
  - coveredResources: [gpu.memory]
    flavors:
    - {name: h100, resources: [{name: gpu.memory, nominalQuota: 50Gi}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: small}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "small"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: any}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
---
apiVersion: batch/v1
kind: Job
metadata: {name: small, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: any, labels: {kueue.x-k8s.io/queue-name: team}, annotations: {stowage/submit-at: 1m}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: any}]}
