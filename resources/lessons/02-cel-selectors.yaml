apiVersion: stowage/v1
kind: Lesson
metadata: {name: cel-selectors}
spec:
  title: CEL selectors
  summary: Choose devices by what they are, and meet the 80 GB card that has less than 80Gi.
  length: 6m
  steps:
  - text: >
      A selector is a CEL expression, asked of one device at a time. This one goes by product name. Change it in the
      box above the canvas, and the matches light up as you type.
    devices: device.driver == "gpu.nvidia.com" && device.attributes["gpu.nvidia.com"].productName == "NVIDIA L4"
  - text: >
      Names go out of date, so it is better to ask for what the work needs. Versions and quantities are not numbers:
      they have methods. These GPUs have compute capability 9 or later.
    devices: >-
      device.driver == "gpu.nvidia.com" &&
      device.attributes["gpu.nvidia.com"].cudaComputeCapability.compareTo(semver("9.0.0")) >= 0
  - text: >
      The H100 is sold as an 80 GB card. A model asks for a GPU whose memory is at least quantity("80Gi"). Where does it run?
    choices: [On an H100, On any GPU, Nowhere]
    answer: 3
    reveal:
      text: >
        The driver reports what software can use, which here is 81559Mi, and 80Gi is 81920Mi. No device matches, and
        all that the scheduler says is "cannot allocate all claims".
      at: 5m
      select: deployment/default/model
      facts: [{workload: Deployment/model, waitingOn: Scheduler, runningPods: 0}, {gpusHeld: 8}]
  goal:
    text: Get the model's eight replicas running on the H100s.
    hint: Open the YAML tab. The claim template is there with the Deployment; ask for a little less.
    select: deployment/default/model
    expect:
    - {title: the model runs, workload: Deployment/model, runningPods: 8}
    - {title: captions keeps its L4s, workload: Deployment/captions, runningPods: 8}
    - {title: no server is added, nodes: 3}
  solution:
    text: The selector asks for 80G, in powers of ten. Read a device's real figures before you write a threshold.
    select: deployment/default/model
    change:
      patch:
      - object: ResourceClaimTemplate/default/large-gpu
        merge:
          spec:
            spec:
              devices:
                requests:
                - name: gpu
                  exactly:
                    deviceClassName: gpu.nvidia.com
                    selectors:
                    - cel: {expression: 'device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("80G")) >= 0'}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: cel-selectors}
spec: {kubernetesVersion: "1.37", until: 30m}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, replicas: 1}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec: {machine: l4-server, replicas: 2}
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
          - cel: {expression: 'device.capacity["gpu.nvidia.com"].memory.compareTo(quantity("80Gi")) >= 0'}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: l4}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
          selectors:
          - cel: {expression: 'device.attributes["gpu.nvidia.com"].productName == "NVIDIA L4"'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: model, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 8
  selector: {matchLabels: {app: model}}
  template:
    metadata: {labels: {app: model}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: large-gpu}]
      containers: [{name: main, image: model, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: captions, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 8
  selector: {matchLabels: {app: captions}}
  template:
    metadata: {labels: {app: captions}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: l4}]
      containers: [{name: main, image: captions, resources: {claims: [{name: devices}]}}]
