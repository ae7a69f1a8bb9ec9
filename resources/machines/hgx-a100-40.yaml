apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-a100-40}
spec:
  description: 8 A100 40 GB on NVSwitch, a 100 Gb/s NIC to each pair
  instanceTypes: [p4d.24xlarge, a2-highgpu-8g]
  examplePrice: {perHour: 21.96, asOf: 2026-07, source: AWS p4d.24xlarge}
  capacity: {cpu: 96, memory: 1152Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 95690m, memory: 1082712Mi, ephemeral-storage: 1800Gi}
  numaNodes: 2
  gpus:
    count: 8
    product: NVIDIA A100-SXM4-40GB
    memory: 40960Mi
    architecture: Ampere
    computeCapability: 8.0.0
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    hostLink: {name: PCIe 4, speed: 31}
    peerLink: {name: NVSwitch, speed: 300}
    migProfiles:
    - {name: 1g.5gb, id: 19, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 4864Mi, multiprocessors: 14, copyEngines: 1}}
    - {name: 1g.5gb+me, id: 20, size: 1, starts: [0, 1, 2, 3, 4, 5, 6],
       capacity: {memory: 4864Mi, multiprocessors: 14, copyEngines: 1, decoders: 1, jpegEngines: 1, ofaEngines: 1}}
    - {name: 1g.10gb, id: 15, size: 2, starts: [0, 2, 4, 6],
       capacity: {memory: 9856Mi, multiprocessors: 14, copyEngines: 1, decoders: 1}}
    - {name: 2g.10gb, id: 14, size: 2, starts: [0, 2, 4],
       capacity: {memory: 9856Mi, multiprocessors: 28, copyEngines: 2, decoders: 1}}
    - {name: 3g.20gb, id: 9, size: 4, starts: [0, 4],
       capacity: {memory: 19968Mi, multiprocessors: 42, copyEngines: 3, decoders: 2}}
    - {name: 4g.20gb, id: 5, size: 4, starts: [0],
       capacity: {memory: 19968Mi, multiprocessors: 56, copyEngines: 4, decoders: 2}}
    - {name: 7g.40gb, id: 0, size: 8, starts: [0],
       capacity: {memory: 40192Mi, multiprocessors: 98, copyEngines: 7, decoders: 5, jpegEngines: 1, ofaEngines: 1}}
  nics:
    count: 4
    product: Elastic Fabric Adapter
    gigabits: 100
    pcieRoots: ["pci0000:10", "pci0000:20", "pci0000:90", "pci0000:a0"]
    resource: vpc.amazonaws.com/efa
