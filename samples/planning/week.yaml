# A week of three teams' work, with quotas. Should the lab reserve, or rent at the peaks? Would MIG, packing or
# borrowing save a server? `stowctl plan` and the Plan view answer that. The prices are examples.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: week}
spec:
  until: 7d
  failures: {preset: Llama3}
---
# What the lab has today. The Plan's candidates take the place of the pools of their names.
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 4, nodesPerRack: 4, pricePerHour: 31}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100}
spec: {machine: hgx-a100-80, deviceMode: DevicePlugin, replicas: 2, nodesPerRack: 4, pricePerHour: 14.4}
---
apiVersion: stowage/v1
kind: Demand
metadata: {name: lab}
spec:
  period: 7d
  tenants: {vision: 2, speech: 1}
  arrivals: {peakHour: 14, night: 0.2, weekend: 0.4}
  jobs:
  - {name: notebook, perDay: 40, gpus: 1, medianDuration: 3h, p95Duration: 8h, machines: [hgx-a100-80],
     fitsPartition: 1g.10gb}
  - {name: tune, perDay: 8, gpus: 4, medianDuration: 2h, p95Duration: 8h, machines: [hgx-h100]}
  - {name: train, perDay: 4, gpus: 8, medianDuration: 4h, p95Duration: 12h, machines: [hgx-h100]}
  services:
  - {name: chat, tenant: serving, gpus: 1, lowReplicas: 2, peakReplicas: 8, peakHour: 19, machines: [hgx-a100-80]}
---
apiVersion: stowage/v1
kind: Plan
metadata: {name: lab}
spec:
  candidates:
  - {name: h100, machine: hgx-h100, deviceMode: DevicePlugin, terms: Reserved, pricePerHour: 31, kilowatts: 10.2,
     maxNodes: 8}
  - {name: a100, machine: hgx-a100-80, deviceMode: DevicePlugin, terms: Owned, purchasePrice: 190000, pricePerHour: 9,
     kilowatts: 6.5, maxNodes: 8}
  - {name: burst, machine: hgx-h100, deviceMode: DevicePlugin, terms: OnDemand, pricePerHour: 98, maxNodes: 2}
  targets:
    waits:
    - {upToGpus: 1, p95: 15m}
    - {p95: 2h}
    inferenceShort: 15m
  quotas: Fixed
