apiVersion: stowage/v1
kind: Lesson
metadata: {name: counting-and-claiming}
spec:
  title: Counting GPUs, and claiming them
  summary: What a device plugin tells the scheduler, and what DRA adds.
  length: 6m
  steps:
  - text: >
      Here are eight H100s of 80 GB and four L4s of 24 GB. A device plugin reports each server's GPUs as one number,
      nvidia.com/gpu. The scheduler sees an 8 and a 4.
    select: pool/l4
    facts: [{nodes: 2, gpusHeld: 0}]
  - text: >
      A model needs 40 GB of GPU memory. Its ten replicas ask for nvidia.com/gpu: 1 each. How many are placed?
    choices: ["Eight, on the H100s", All ten, None]
    answer: 2
    reveal:
      text: >
        To a count, every GPU is alike. Some replicas are on L4s, where the model will run out of memory as it loads.
        The usual cure is a nodeSelector on labels, which picks a server and never a GPU.
      at: 5m
      select: deployment/default/model
      facts: [{workload: Deployment/model, runningPods: 10}]
  - text: >
      Now both pools run a DRA driver, which lists each GPU with its attributes in a ResourceSlice. The ones that are
      lit have 40 GB or more. In 1.37 a plain count still works here, and is as blind as before.
    devices: device.driver == "gpu.nvidia.com" && device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("40G")) >= 0
    change:
      patch:
      - {object: NodePool/h100, merge: {spec: {deviceMode: DRA}}}
      - {object: NodePool/l4, merge: {spec: {deviceMode: DRA}}}
    facts: [{workload: Deployment/model, runningPods: 10}]
  goal:
    text: >
      Make all ten replicas claim a GPU from the template large-gpu, so that those with no fit GPU wait rather than crash.
    hint: >
      In the YAML tab, give the pod "resourceClaims: [{name: gpu, resourceClaimTemplateName: large-gpu}]", and replace
      the container's limit with "claims: [{name: gpu}]".
    select: deployment/default/model
    expect:
    - {title: eight replicas run, workload: Deployment/model, runningPods: 8}
    - {title: two replicas wait, workload: Deployment/model, pendingPods: 2}
  solution:
    text: Each pod now has a claim of its own, which names the GPU that it got. Two pods are Pending, and say why.
    select: deployment/default/model
    change:
      patch:
      - object: Deployment/default/model
        merge:
          spec:
            template:
              spec:
                resourceClaims: [{name: gpu, resourceClaimTemplateName: large-gpu}]
                containers: [{name: main, image: model-server, resources: {claims: [{name: gpu}]}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: counting-and-claiming}
spec: {kubernetesVersion: "1.37", until: 30m}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 1}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-server, deviceMode: DevicePlugin, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: large-gpu}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
          selectors:
          - cel: {expression: 'device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("40G")) >= 0'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 10
  strategy: {type: Recreate}
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      containers: [{name: main, image: model-server, resources: {limits: {nvidia.com/gpu: 1}}}]
