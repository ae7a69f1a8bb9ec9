apiVersion: stowage/v1
kind: Machine
metadata: {name: gb200-nvl72}
spec:
  description: A tray of 4 GB200; 18 trays are one NVLink domain
  instanceTypes: [p6e-gb200.36xlarge, a4x-highgpu-4g, Standard_ND128isr_NDR_GB200_v6]
  examplePrice: {perHour: 42.33, asOf: 2026-07, source: AWS p6e-gb200.36xlarge (reserved)}
  architecture: arm64
  capacity: {cpu: 144, memory: 960Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 143570m, memory: 907857Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 4
    product: NVIDIA GB200
    memory: 186Gi
    architecture: Blackwell
    computeCapability: 10.0.0
    pcieRoots: ["pci0008:00", "pci0009:00", "pci0018:00", "pci0019:00"]
    hostLink: {name: NVLink C2C, speed: 450}
    peerLink: {name: NVSwitch, speed: 900, nodes: 18}
    migProfiles:
    - {name: 1g.23gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 23040Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 1g.23gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 23040Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.47gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 47104Mi, multiprocessors: 18, copyEngines: 1, decoders: 1, jpegEngines: 1}}
    - {name: 2g.47gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 47104Mi, multiprocessors: 36, copyEngines: 2, decoders: 2, jpegEngines: 2}}
    - {name: 3g.93gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 94208Mi, multiprocessors: 54, copyEngines: 3, decoders: 3, jpegEngines: 3}}
    - {name: 4g.93gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 94208Mi, multiprocessors: 72, copyEngines: 4, decoders: 4, jpegEngines: 4}}
    - {name: 7g.186gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 188416Mi, multiprocessors: 126, copyEngines: 8, decoders: 7, jpegEngines: 7, ofaEngines: 1}}
  # No NIC shares a root with a GPU, so match them on numaNode.
  nics:
    count: 4
    product: ConnectX-7
    gigabits: 400
    pcieRoots: ["pci0000:00", "pci0002:00", "pci0010:00", "pci0012:00"]
