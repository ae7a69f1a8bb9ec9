apiVersion: stowage/v1
kind: Machine
metadata: {name: t4-server}
spec:
  description: 4 T4 cards on PCIe
  instanceTypes: [g4dn.12xlarge, Standard_NC64as_T4_v3]
  examplePrice: {perHour: 3.912, asOf: 2026-07, source: AWS g4dn.12xlarge}
  capacity: {cpu: 48, memory: 192Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 47810m, memory: 180407Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  ethernetGigabits: 50
  gpus:
    count: 4
    product: Tesla T4
    memory: 15360Mi
    architecture: Turing
    computeCapability: 7.5.0
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    hostLink: {name: PCIe 3, speed: 16}
