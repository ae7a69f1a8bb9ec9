apiVersion: stowage/v1
kind: Lesson
metadata: {name: sharing-a-gpu}
spec:
  title: Time-slicing and consumable capacity
  summary: Two ways to share a GPU. Only one of them counts memory.
  length: 6m
  steps:
  - text: >
      This server has four L4s of 24 GB. Its device plugin is set to time-slice each four ways, so the node reports
      sixteen GPUs.
    select: node/l4-0
  - text: Twelve replicas each load a model of 10 GiB, so two fit in one L4. Each asks for one GPU. How many are placed?
    choices: [Four, Eight, Twelve]
    answer: 3
    reveal:
      text: >
        A time slice is a ticket to use the GPU, with no share of its memory. Every pod is placed, and those that come
        third to a GPU will fail when they load the model.
      at: 5m
      select: deployment/default/rerank
      facts: [{workload: Deployment/rerank, runningPods: 12}]
  - text: >
      Now a DRA driver offers each GPU to many claims, with its memory as a consumable capacity (NVIDIA's needs a gate
      for that). Each replica claims 10Gi, and the scheduler adds the claims up: eight run, and four wait. It only keeps
      the books; holding a pod to its share is up to the driver.
    select: node/l4-0/gpu-0
    change:
      patch:
      - {object: NodePool/l4, merge: {spec: {deviceMode: DRA}}}
      - object: Deployment/default/rerank
        merge:
          spec:
            template:
              spec:
                resourceClaims: [{name: gpu, resourceClaimTemplateName: share}]
                containers: [{name: main, image: rerank, resources: {claims: [{name: gpu}]}}]
    facts: [{workload: Deployment/rerank, runningPods: 8, pendingPods: 4}]
  goal:
    text: The model has been quantised, and now needs 7 GiB. Serve all twelve replicas from this one server.
    hint: The amount is in the claim template, in the YAML tab.
    select: deployment/default/rerank
    expect:
    - {title: twelve replicas run, workload: Deployment/rerank, runningPods: 12}
    - {title: there is one server, nodes: 1}
  solution:
    text: Three claims of 7Gi fit in each GPU, and this time the scheduler knows that they do.
    select: node/l4-0/gpu-0
    change:
      patch:
      - object: ResourceClaimTemplate/default/share
        merge:
          spec:
            spec:
              devices:
                requests:
                - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 7Gi}}}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: sharing-a-gpu}
spec:
  kubernetesVersion: "1.37"
  until: 30m
---
apiVersion: stowage/v1
kind: Machine
metadata: {name: l4-shared}
spec:
  extends: l4-server
  offer: [{as: Shared}]
  devicePlugin: {timeSlices: 4}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-shared, deviceMode: DevicePlugin, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: share}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 10Gi}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rerank, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 12
  selector: {matchLabels: {app: rerank}}
  template:
    metadata: {labels: {app: rerank}}
    spec:
      containers: [{name: main, image: rerank, resources: {limits: {nvidia.com/gpu: 1}}}]
