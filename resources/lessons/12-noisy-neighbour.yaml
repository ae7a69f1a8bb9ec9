apiVersion: stowage/v1
kind: Lesson
metadata: {name: noisy-neighbour}
spec:
  title: The noisy neighbour and fair share
  summary: Fair share changes who goes next. It never takes a GPU away.
  length: 7m
  steps:
  - text: One team has submitted six jobs to Volcano, of one server and one hour each. The cluster has two servers.
    at: 10m
    view: tenants
    facts: [{namespace: noisy, runningWorkloads: 2, waitingWorkloads: 4}]
  - text: At twenty minutes the vision team submits one small job. When does it start?
    view: tenants
    choices: [At once, At one hour, At three hours]
    answer: 3
    reveal:
      text: Jobs that are otherwise equal go by age, so it waits for the whole sweep.
      at: 190m
      view: tenants
      facts: [{workload: Job/vision/detect, wait: {atLeast: 159m, atMost: 162m}}]
  - text: Run it again with the fairshare plugin, which favours the namespace that has used least. When does it start now?
    at: 10m
    view: tenants
    change:
      patch:
      - object: ConfigMap/volcano-system/volcano-scheduler-configmap
        merge:
          data:
            volcano-scheduler.conf: |
              actions: "enqueue, allocate, backfill"
              tiers:
              - plugins: [{name: priority}, {name: gang}, {name: conformance}, {name: fairshare}]
              - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}]
    choices: [At once, At one hour, At three hours]
    answer: 2
    reveal:
      text: It goes to the head of the queue, and waits there for a job to end. Fair share evicts nobody.
      at: 70m
      view: tenants
      facts: [{workload: Job/vision/detect, wait: {atLeast: 39m, atMost: 42m}}, {preemptions: 0}]
  goal:
    text: Let vision start within a minute, with no eviction and no new server.
    hint: Only a GPU that is kept free can be had at once. Give the namespace noisy a limit in the table.
    view: tenants
    expect:
    - {title: vision starts within a minute, workload: Job/vision/detect, wait: {atMost: 1m}}
    - {title: the sweep still finishes, namespace: noisy, succeededWorkloads: 6}
    - {title: nobody is evicted and nothing is bought, preemptions: 0, nodes: 2}
  solution:
    text: A quota holds the sweep to one server. Vision never waits, and the price is a server that mostly stands idle.
    at: 30m
    view: tenants
    change:
      put:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: gpus, namespace: noisy}
        spec: {hard: {requests.nvidia.com/gpu: 8}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: noisy-neighbour}
spec:
  kubernetesVersion: "1.37"
  until: 7h
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}]
    - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 2, pricePerHour: 55}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-1, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-2, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-3, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-4, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-5, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-6, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect, namespace: vision, annotations: {stowage/submit-at: 20m, stowage/duration: 30m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
