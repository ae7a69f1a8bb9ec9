# Seen on 1.35.4 and 1.36.3: though the API says that it matches nothing, the scheduler applies a rule with no
# deviceSelector to every device. The controller evicts nobody for it.
# args: --until 1h --kubernetes-version 1.36 --feature-gates DRADeviceTaintRules=true
# expect: running("early") == 1 and pending("late") == 1 and noticed("no deviceSelector")
apiVersion: v1
kind: Node
metadata: {name: node-a, labels: {kubernetes.io/hostname: node-a}}
status: {allocatable: {cpu: "16", memory: 64Gi, pods: "110"}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-a-gpus}
spec:
  driver: gpu.example.com
  nodeName: node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0}, {name: gpu-1}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: early}
spec:
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  containers: [{name: main, image: work}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: {name: maintenance, annotations: {stowage/submit-at: 5m}}
spec: {taint: {key: example.com/maintenance, effect: NoExecute}}
---
apiVersion: v1
kind: Pod
metadata: {name: late, annotations: {stowage/submit-at: 10m}}
spec:
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  containers: [{name: main, image: work}]
