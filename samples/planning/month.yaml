# A month of 10,000 jobs and a chat service, and three machines that could run them. Which should be bought, if the
# targets must hold with a rack lost? `stowctl plan` and the Plan view answer that. The prices are examples.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: month}
spec:
  failures: {preset: Llama3}
---
# What the lab has today. The Plan's candidates take the place of the pools of their names.
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 20, nodesPerRack: 4, pricePerHour: 31}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l40s}
spec: {machine: l40s-server, deviceMode: DevicePlugin, replicas: 8, nodesPerRack: 4, pricePerHour: 4.64}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: serving}
value: 1000
---
apiVersion: stowage/v1
kind: Demand
metadata: {name: lab}
spec:
  period: 30d
  tenants: {vision: 3, speech: 2, robotics: 1}
  arrivals: {peakHour: 14, night: 0.4, weekend: 0.6}
  jobs:
  - {name: experiment, perDay: 240, gpus: 1, cpu: 8, memory: 64Gi, medianDuration: 1h30m, p95Duration: 10h,
     machines: [l40s-server, hgx-a100-80]}
  - {name: tune, perDay: 70, gpus: 4, cpu: 32, memory: 256Gi, medianDuration: 2h, p95Duration: 10h,
     machines: [hgx-a100-80, hgx-h100]}
  - {name: train, perDay: 20, gpus: 8, cpu: 64, memory: 512Gi, medianDuration: 3h, p95Duration: 12h,
     machines: [hgx-h100], checkpointInterval: 30m}
  - {name: pretrain, perDay: 3.34, pods: 4, gpus: 8, cpu: 64, memory: 512Gi, medianDuration: 5h, p95Duration: 16h,
     machines: [hgx-h100], checkpointInterval: 30m}
  services:
  - {name: chat, tenant: serving, gpus: 1, cpu: 8, memory: 64Gi, lowReplicas: 8, peakReplicas: 24, peakHour: 19,
     machines: [l40s-server], podSpec: {priorityClassName: serving}}
---
apiVersion: stowage/v1
kind: Plan
metadata: {name: next-year}
spec:
  candidates:
  - {name: h100, machine: hgx-h100, deviceMode: DevicePlugin, terms: Reserved, pricePerHour: 31, kilowatts: 10.2,
     maxNodes: 40, step: 4}
  - {name: a100, machine: hgx-a100-80, deviceMode: DevicePlugin, terms: Reserved, pricePerHour: 17, kilowatts: 6.5,
     maxNodes: 16, step: 4}
  - {name: l40s, machine: l40s-server, deviceMode: DevicePlugin, terms: Owned, purchasePrice: 110000, pricePerHour: 1.5,
     kilowatts: 4, maxNodes: 16, step: 4}
  targets:
    waits:
    - {upToGpus: 1, p95: 10m}
    - {upToGpus: 8, p95: 1h}
    - {p95: 8h}
    inferenceShort: 10m
    rackLost: true
  seeds: 3
