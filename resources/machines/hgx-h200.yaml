apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-h200}
spec:
  description: 8 H200 on NVSwitch, each beside a 400 Gb/s NIC
  instanceTypes: [p5en.48xlarge, a3-ultragpu-8g, Standard_ND96isr_H200_v5]
  examplePrice: {perHour: 63.30, asOf: 2026-07, source: AWS p5en.48xlarge}
  capacity: {cpu: 112, memory: 2048Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 111650m, memory: 1938410Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 8
    product: NVIDIA H200
    memory: 143771Mi
    architecture: Hopper
    computeCapability: 9.0.0
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
    hostLink: {name: PCIe 5, speed: 63}
    peerLink: {name: NVSwitch, speed: 450}
    migProfiles:
    - {name: 1g.18gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 16384Mi, multiprocessors: 16, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 1g.18gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 16384Mi, multiprocessors: 16, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.35gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 33280Mi, multiprocessors: 26, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 2g.35gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 33280Mi, multiprocessors: 32, copyEngines: 2, decoders: 2, jpegEngines: 2}}
    - {name: 3g.71gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 71424Mi, multiprocessors: 60, copyEngines: 3, decoders: 3, jpegEngines: 3}}
    - {name: 4g.71gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 71424Mi, multiprocessors: 64, copyEngines: 4, decoders: 4, jpegEngines: 4}}
    - {name: 7g.141gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 143360Mi, multiprocessors: 132, copyEngines: 8, decoders: 7, jpegEngines: 7, ofaEngines: 1}}
  nics:
    count: 8
    product: ConnectX-7
    gigabits: 400
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
