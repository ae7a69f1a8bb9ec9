apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-b200}
spec:
  description: 8 B200 on NVSwitch, each beside a 400 Gb/s NIC
  instanceTypes: [p6-b200.48xlarge, a4-highgpu-8g]
  examplePrice: {perHour: 113.93, asOf: 2026-07, source: AWS p6-b200.48xlarge}
  capacity: {cpu: 112, memory: 2048Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 111650m, memory: 1938410Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 8
    product: NVIDIA B200
    memory: 183359Mi
    architecture: Blackwell
    computeCapability: 10.0.0
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
    hostLink: {name: PCIe 5, speed: 63}
    peerLink: {name: NVSwitch, speed: 900}
    migProfiles:
    - {name: 1g.23gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 20992Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 1g.23gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 20992Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.45gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 45312Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 2g.45gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 45312Mi, multiprocessors: 36, copyEngines: 2, decoders: 2, jpegEngines: 2}}
    - {name: 3g.90gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 91136Mi, multiprocessors: 54, copyEngines: 3, decoders: 3, jpegEngines: 3}}
    - {name: 4g.90gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 91136Mi, multiprocessors: 72, copyEngines: 4, decoders: 4, jpegEngines: 4}}
    - {name: 7g.180gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 182784Mi, multiprocessors: 126, copyEngines: 8, decoders: 7, jpegEngines: 7, ofaEngines: 1}}
  nics:
    count: 8
    product: ConnectX-7
    gigabits: 400
    pcieRoots: ["pci0000:15", "pci0000:26", "pci0000:37", "pci0000:48", "pci0000:97", "pci0000:a8", "pci0000:b9", "pci0000:ca"]
