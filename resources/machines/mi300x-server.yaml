apiVersion: stowage/v1
kind: Machine
metadata: {name: mi300x-server}
spec:
  description: 8 MI300X in an xGMI mesh, with 8 NICs of 400 Gb/s
  instanceTypes: [Standard_ND96isr_MI300X_v5]
  examplePrice: {perHour: 48.00, asOf: 2026-07, source: Azure ND96isr_MI300X_v5}
  capacity: {cpu: 96, memory: 1850Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 95690m, memory: 1750865Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 8
    vendor: AMD
    product: AMD_Instinct_MI300X_OAM
    memory: 196592Mi
    architecture: gfx942
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
    hostLink: {name: PCIe 5, speed: 63}
    peerLink: {name: xGMI, speed: 448, mesh: true}
  nics:
    count: 8
    product: ConnectX-7
    gigabits: 400
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
