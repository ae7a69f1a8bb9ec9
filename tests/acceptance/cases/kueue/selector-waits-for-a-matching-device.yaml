# A claim whose selector matches too few of the cluster's devices is inadmissible until one appears.
# args: --until 20m
# expect: started("later") | near(600; 5)
# expect: [.events[] | select(.type == "WorkloadAdmitted") | .time] == [600]
# expect: workload("never") | .waitingOn == "Quota" and (.message | contains("0 device(s) match in the cluster but 1 requested"))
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
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
resources: {deviceClassMappings: [{name: gpus, deviceClassNames: [gpu.example.com]}]}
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
  - coveredResources: [gpus]
    flavors:
    - {name: h100, resources: [{name: gpus, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: new}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "new"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: other}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.example.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "other"'}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: later, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: new}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: never, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 1
  completions: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimTemplateName: other}]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: story}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: resource.k8s.io/v1
      kind: ResourceSlice
      metadata: {name: devices}
      spec:
        driver: gpu.nvidia.com
        nodeName: n1
        pool: {name: n1, generation: 1, resourceSliceCount: 1}
        devices: [{name: gpu-0, attributes: {profile: {string: new}}}]
