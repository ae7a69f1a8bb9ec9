apiVersion: stowage/v1
kind: Machine
metadata: {name: l40s-server}
spec:
  description: 8 L40S cards on PCIe
  instanceTypes: [g6e.48xlarge]
  examplePrice: {perHour: 30.13, asOf: 2026-07, source: AWS g6e.48xlarge}
  capacity: {cpu: 192, memory: 1536Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 191450m, memory: 1453444Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  ethernetGigabits: 400
  gpus:
    count: 8
    product: NVIDIA L40S
    memory: 45776Mi
    architecture: Ada Lovelace
    computeCapability: 8.9.0
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    hostLink: {name: PCIe 4, speed: 31}
