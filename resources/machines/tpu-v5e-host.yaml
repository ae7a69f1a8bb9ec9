apiVersion: stowage/v1
kind: Machine
metadata: {name: tpu-v5e-host}
spec:
  description: A host of 4 TPU v5e chips, as a 2x2 slice
  instanceTypes: [ct5lp-hightpu-4t]
  examplePrice: {perHour: 4.80, asOf: 2026-06, source: GCP ct5lp-hightpu-4t}
  capacity: {cpu: 112, memory: 192Gi, ephemeral-storage: 2000Gi, pods: 110}
  allocatable: {cpu: 111650m, memory: 180407Mi, ephemeral-storage: 1800Gi}
  numaNodes: 1
  labels: {cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice, cloud.google.com/gke-tpu-topology: 2x2}
  gpus:
    count: 4
    vendor: Google
    product: TPU v5e
    memory: 16Gi
    architecture: v5e
    peerLink: {name: ICI, speed: 200}
