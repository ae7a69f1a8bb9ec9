apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-h100}
spec:
  description: 8 H100 on NVSwitch, each beside a 400 Gb/s NIC
  instanceTypes: [p5.48xlarge, a3-highgpu-8g, a3-megagpu-8g, Standard_ND96isr_H100_v5]
  examplePrice: {perHour: 55.04, asOf: 2026-07, source: AWS p5.48xlarge}
  capacity: {cpu: 112, memory: 2048Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 111650m, memory: 1938410Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 8
    product: NVIDIA H100 80GB HBM3
    memory: 81559Mi
    architecture: Hopper
    computeCapability: 9.0.0
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
    hostLink: {name: PCIe 5, speed: 63}
    peerLink: {name: NVSwitch, speed: 450}
    migProfiles:
    - {name: 1g.10gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 9984Mi, multiprocessors: 16, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 1g.10gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 9984Mi, multiprocessors: 16, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.20gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 20096Mi, multiprocessors: 26, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 2g.20gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 20096Mi, multiprocessors: 32, copyEngines: 2, decoders: 2, jpegEngines: 2}}
    - {name: 3g.40gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 40448Mi, multiprocessors: 60, copyEngines: 3, decoders: 3, jpegEngines: 3}}
    - {name: 4g.40gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 40448Mi, multiprocessors: 64, copyEngines: 4, decoders: 4, jpegEngines: 4}}
    - {name: 7g.80gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 81152Mi, multiprocessors: 132, copyEngines: 8, decoders: 7, jpegEngines: 7, ofaEngines: 1}}
  nics:
    count: 8
    product: ConnectX-7
    gigabits: 400
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
