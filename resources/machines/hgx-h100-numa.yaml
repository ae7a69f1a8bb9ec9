apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-h100-numa}
spec:
  extends: hgx-h100
  description: 8 H100, with the CPUs and memory of each NUMA node offered as a device
  cpuDriver: true
