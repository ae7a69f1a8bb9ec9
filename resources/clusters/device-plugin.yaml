# GPUs as the resource nvidia.com/gpu, in two racks, beside servers that have none.
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 8, nodesPerRack: 4}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: cpu}
spec: {machine: cpu-server, replicas: 4, nodesPerRack: 4}
