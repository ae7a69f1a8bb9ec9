apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-a100-80}
spec:
  description: 8 A100 80 GB on NVSwitch, two 200 Gb/s NICs to each pair
  instanceTypes: [Standard_ND96amsr_A100_v4]
  examplePrice: {perHour: 32.77, asOf: 2026-07, source: Azure ND96amsr_A100_v4}
  capacity: {cpu: 96, memory: 1800Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 95690m, memory: 1703505Mi, ephemeral-storage: 1800Gi}
  numaNodes: 4
  gpus:
    count: 8
    product: NVIDIA A100-SXM4-80GB
    memory: 81920Mi
    architecture: Ampere
    computeCapability: 8.0.0
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    hostLink: {name: PCIe 4, speed: 31}
    peerLink: {name: NVSwitch, speed: 300}
    migProfiles:
    - {name: 1g.10gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 9728Mi, multiprocessors: 14, copyEngines: 1}}
    - {name: 1g.10gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 9728Mi, multiprocessors: 14, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.20gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 19968Mi, multiprocessors: 14, copyEngines: 1, decoders: 1}}
    - {name: 2g.20gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 19968Mi, multiprocessors: 28, copyEngines: 2, decoders: 1}}
    - {name: 3g.40gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 40192Mi, multiprocessors: 42, copyEngines: 3, decoders: 2}}
    - {name: 4g.40gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 40192Mi, multiprocessors: 56, copyEngines: 4, decoders: 2}}
    - {name: 7g.80gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 80896Mi, multiprocessors: 98, copyEngines: 7, decoders: 5, jpegEngines: 1, ofaEngines: 1}}
  nics:
    count: 8
    product: ConnectX-6
    gigabits: 200
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
