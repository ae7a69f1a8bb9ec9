apiVersion: stowage/v1
kind: Lesson
metadata: {name: a-gpu-dies}
spec:
  title: A GPU dies, three ways
  summary: Nobody notices, the driver marks it, or a taint evicts. Only the last moves the pod.
  length: 7m
  steps:
  - text: A chat service runs on the first of four GPUs. At ten minutes, the first two will fail.
    at: 5m
    select: node/l4-0
    facts: [{workload: Deployment/chat, state: Running}]
  - text: Nothing checks the GPUs' health. A second service, search, arrives after the failure. Which GPU does it get?
    select: node/l4-0
    choices: [A healthy one, A dead one, None]
    answer: 2
    reveal:
      text: The dead GPU is still on offer, and it is the first that is free. Both pods are Running, and neither works.
      at: 25m
      select: node/l4-0
      facts: [{gpusFailed: 2, runningPods: 2}, {workload: Deployment/search, waitingOn: Device}]
  - text: >
      Run it again, with a driver that taints a failed GPU NoSchedule, as NVIDIA's optional health check does. What
      happens to the chat pod?
    at: 5m
    select: node/l4-0
    change: {scenario: {deviceHealth: Reported}}
    choices: [It is moved to a healthy GPU, It fails and is replaced, It stays where it is]
    answer: 3
    reveal:
      text: >
        That taint keeps new pods off, so search is fine. The pod that is there keeps its dead GPU, however often it
        crashes, until someone deletes it. Health in a pod's status would do even less: the scheduler never reads it.
      at: 25m
      select: deployment/default/chat
      facts: [{workload: Deployment/chat, waitingOn: Device}, {workload: Deployment/search, state: Running}]
  goal:
    text: Have chat working again within two minutes of the failure, with no repair and no one deleting its pod.
    hint: Health, in the top bar, has a third setting.
    select: node/l4-0
    expect:
    - {title: chat works at 12m, at: 12m, workload: Deployment/chat, state: Running}
    - {title: both GPUs stay dead, gpusFailed: 2}
  solution:
    text: >
      A NoExecute taint on the device evicts the pod, and its Deployment makes a new one. That takes DRA, something that
      sets the taint, and a controller: a bare pod would just be gone.
    select: node/l4-0
    change: {scenario: {deviceHealth: Evict}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: a-gpu-dies}
spec:
  kubernetesVersion: "1.37"
  until: 40m
  deviceHealth: Undetected
  timeline:
  - {at: 10m, failDevice: {node: l4-0, device: gpu-0}}
  - {at: 10m, failDevice: {node: l4-0, device: gpu-1}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-server, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one-gpu}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat}
spec:
  replicas: 1
  selector: {matchLabels: {app: chat}}
  template:
    metadata: {labels: {app: chat}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: one-gpu}]
      containers: [{name: main, image: chat, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search, annotations: {stowage/submit-at: 20m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: one-gpu}]
      containers: [{name: main, image: search, resources: {claims: [{name: devices}]}}]
