apiVersion: stowage/v1
kind: Machine
metadata: {name: cpu-server}
spec:
  description: 32 CPUs and no accelerator
  instanceTypes: [m7i.8xlarge, n2-standard-32, Standard_D32s_v5]
  examplePrice: {perHour: 1.613, asOf: 2026-07, source: AWS m7i.8xlarge}
  capacity: {cpu: 32, memory: 128Gi, ephemeral-storage: 500Gi, pods: 110}
  allocatable: {cpu: 31850m, memory: 118312Mi, ephemeral-storage: 450Gi}
  numaNodes: 1
  ethernetGigabits: 12.5
