# NVIDIA's DRA driver: whole GPUs, and GPUs that are partitioned on demand.
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100}
spec: {machine: hgx-a100-40, replicas: 4, nodesPerRack: 4}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100-mig}
spec: {machine: hgx-a100-40, migLayout: Dynamic, replicas: 2, nodesPerRack: 4}
