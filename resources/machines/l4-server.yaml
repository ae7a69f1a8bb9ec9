apiVersion: stowage/v1
kind: Machine
metadata: {name: l4-server}
spec:
  description: 4 L4 cards on PCIe
  instanceTypes: [g6.12xlarge, g2-standard-48]
  examplePrice: {perHour: 4.60, asOf: 2026-07, source: AWS g6.12xlarge}
  capacity: {cpu: 48, memory: 192Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 47810m, memory: 180407Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  ethernetGigabits: 40
  gpus:
    count: 4
    product: NVIDIA L4
    memory: 22888Mi
    architecture: Ada Lovelace
    computeCapability: 8.9.0
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    hostLink: {name: PCIe 4, speed: 31}
