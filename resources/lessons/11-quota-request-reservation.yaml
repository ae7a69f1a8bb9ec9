apiVersion: stowage/v1
kind: Lesson
metadata: {name: quota-request-reservation}
spec:
  title: Quota, provisioning request, reservation
  summary: Leave to use GPUs, an order for them, and a promise of them are three different things.
  length: 8m
  steps:
  - text: >
      Kueue gives this team a quota of 32 GPUs. The pool is empty, and may grow to eight servers. What nobody in the
      cluster can see is that the provider has only two left.
    view: tenants
  - text: A job needs four servers at once, which is within the quota. What happens?
    choices: [It runs, "It waits, at no cost", "Half of it starts, and is paid for"]
    answer: 3
    reveal:
      text: >
        Quota is a number, not hardware. Kueue admitted the job and the autoscaler got what there was: two servers,
        idle, at $110 an hour.
      at: 20m
      select: job/default/train
      facts: [{workload: Job/train, runningPods: 2, pendingPods: 2}, {pool: h100, costPerHour: 110}]
  - text: >
      Now the queue has an admission check. Kueue files a ProvisioningRequest for the whole job, and this provider
      fills such an order whole or not at all. Does the job run?
    at: 0s
    change:
      patch:
      - {object: ClusterQueue/team, merge: {spec: {admissionChecksStrategy: {admissionChecks: [{name: capacity}]}}}}
      - {object: NodePool/h100, merge: {spec: {atomicScaleUp: true}}}
    choices: ["Yes", "No, but it costs nothing"]
    answer: 2
    reveal:
      text: A request stops the waste. It cannot make servers that the provider does not have.
      at: 20m
      select: job/default/train
      facts: [{workload: Job/train, state: Waiting, runningPods: 0}, {pool: h100, cost: 0}]
  goal:
    text: >
      The provider will set four servers aside for you, at $35 an hour each. Take the offer, and run the job.
    hint: In the pool's form, reserve four nodes at $35 an hour, and raise the provider's stock to four.
    select: pool/h100
    expect:
    - {title: the job finishes, workload: Job/train, state: Succeeded}
    - {title: the reservation costs $140 an hour while idle, pool: h100, nodes: 0, costPerHour: {atLeast: 140}}
  solution:
    text: Only a reservation promises hardware. It is paid for every hour, long after the job has ended.
    at: 3h
    select: pool/h100
    change:
      patch: [{object: NodePool/h100, merge: {spec: {providerStock: 4, reservation: {nodes: 4, pricePerHour: 35}}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: quota-request-reservation}
spec:
  kubernetesVersion: "1.37"
  until: 3h
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: system}
spec: {machine: cpu-server, replicas: 1}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, maxReplicas: 8, providerStock: 2, pricePerHour: 55}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {stowage/pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: capacity}
spec: {provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io, managedResources: [nvidia.com/gpu]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: capacity}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: capacity}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 32}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: team}
  annotations: {stowage/submit-at: 1m, stowage/duration: 1h, stowage/lockstep: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 8}}}]
