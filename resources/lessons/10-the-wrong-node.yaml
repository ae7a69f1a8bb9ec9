apiVersion: stowage/v1
kind: Lesson
metadata: {name: the-wrong-node}
spec:
  title: The autoscaler buys the wrong node
  summary: An autoscaler that does not look at claims, and a scheduler that does.
  length: 6m
  steps:
  - text: >
      Two GPU pools stand empty, and may grow: L4 servers, and H100 servers. This Cluster Autoscaler does not look at
      claims, which was the default up to 1.34. From 1.35 it always does.
    select: pool/l4
    facts: [{nodes: 1}]
  - text: A pod asks for 40 CPUs, and claims a GPU with at least 70Gi. What does the autoscaler buy?
    choices: [An H100 server, An L4 server, Nothing]
    answer: 2
    reveal:
      text: >
        It judged by CPU and memory, and took the pool that wastes least. The scheduler then turned the new server
        down. "Who sees what", in the inspector, sets the two verdicts side by side.
      at: 15m
      select: deployment/default/model
      facts: [{pool: l4, nodes: 1}, {pool: h100, nodes: 0}, {workload: Deployment/model, state: Waiting}]
  - text: The pod is still Pending. What does the autoscaler do in the next two hours?
    choices: [It tries the other pool, It gives the server back, Nothing]
    answer: 3
    reveal:
      text: It believes that the pod fits the server that it has, so it neither buys nor sells. The bill runs on.
      at: 2h
      select: pool/l4
      facts: [{pool: l4, nodes: 1}, {pool: h100, nodes: 0}, {disagreements: {atLeast: 1}}]
  goal:
    text: Get the model running without ever paying for an L4 server.
    hint: With nothing selected, the Edit tab has the autoscaler's settings. So has the Simulation menu.
    expect:
    - {title: the model runs, workload: Deployment/model, state: Running}
    - {title: nothing is spent on L4s, pool: l4, cost: 0}
  solution:
    text: >
      The autoscaler now tries the claim against each pool's template devices. Most providers describe none for an
      empty pool, so keep one server in it. An autoscaler that ignores claims can be steered with a nodeSelector.
    select: deployment/default/model
    change: {scenario: {autoscaler: {draAware: true}}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: the-wrong-node}
spec:
  kubernetesVersion: "1.34"
  until: 2h
  autoscaler: {draAware: false}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: system}
spec: {machine: cpu-server, replicas: 1, pricePerHour: 1.6}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-server, maxReplicas: 4, pricePerHour: 4.6}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, maxReplicas: 4, pricePerHour: 55}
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
          - cel: {expression: 'device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("70Gi")) >= 0'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: large-gpu}]
      containers: [{name: main, image: model, resources: {requests: {cpu: 40, memory: 128Gi}, claims: [{name: devices}]}}]
