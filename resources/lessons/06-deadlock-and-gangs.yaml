apiVersion: stowage/v1
kind: Lesson
metadata: {name: deadlock-and-gangs}
spec:
  title: The half-placed deadlock
  summary: Two jobs each hold half of what they need. A gang cures that, once it is switched on.
  length: 7m
  steps:
  - text: >
      Two servers, with a short job on four of the sixteen GPUs. Two training jobs are on their way: red needs two pods
      of 8 GPUs, and blue three pods of 4. Neither does any work until all its pods run.
    at: 30s
    facts: [{gpusHeld: 4}]
  - text: >
      Each job's manifest includes a PodGroup with a gang policy. This is Kubernetes 1.37 as it comes. Are the jobs
      placed whole?
    choices: ["Yes: 1.37 has gang scheduling", "No: pod by pod"]
    answer: 2
    reveal:
      text: >
        Gang scheduling is behind the gate GenericWorkload, which is off by default in every release so far. The cluster
        refuses the PodGroups, drops the pods' link to them, and runs the Jobs anyway. Red has one pod of its two, and
        blue one of its three. Striped GPUs are held, and do nothing.
      at: 5m
      select: job/default/red
      facts: [{workload: Job/red, runningPods: 1}, {workload: Job/blue, runningPods: 1}]
  - text: The short job ends at ten minutes and frees four GPUs. Which job finishes first?
    choices: [Red, Blue, Neither]
    answer: 3
    reveal:
      text: Blue takes those four, and is still one pod short. Every GPU is allocated, none works, and nothing times out.
      at: 90m
      facts: [{gpusHeld: 16, pendingPods: 2, succeededWorkloads: 1}]
  goal:
    text: Make both jobs finish, on these two servers.
    hint: Simulation > Version and Feature Gates, or Ctrl+G.
    expect:
    - {title: red finishes, workload: Job/red, state: Succeeded}
    - {title: blue finishes, workload: Job/blue, state: Succeeded}
    - {title: there are two servers, nodes: 2}
  solution:
    text: >
      With the gate on, red holds nothing while it waits. Blue fits whole and goes first, and red follows. A real
      cluster also needs the API scheduling.k8s.io/v1beta1 switched on.
    at: 5m
    select: job/default/red
    change: {scenario: {featureGates: {GenericWorkload: true}}}
    facts: [{workload: Job/red, runningPods: 0, state: Waiting}, {workload: Job/blue, runningPods: 3}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: deadlock-and-gangs}
spec:
  kubernetesVersion: "1.37"
  until: 90m
  featureGates: {GenericWorkload: false}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 2}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: short
  annotations: {stowage/duration: 10m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: short, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: red}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: red
  annotations: {stowage/submit-at: 1m, stowage/duration: 30m, stowage/lockstep: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: red}
      containers: [{name: main, image: red, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: blue}
spec:
  schedulingPolicy: {gang: {minCount: 3}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: blue
  annotations: {stowage/submit-at: 2m, stowage/duration: 30m, stowage/lockstep: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: blue}
      containers: [{name: main, image: blue, resources: {limits: {nvidia.com/gpu: 4}}}]
