apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-h100-mig}
spec:
  extends: hgx-h100
  description: 8 H100, each partitioned on demand with MIG
  offer:
  - as: DynamicMIG
    layout: [1g.10gb, 1g.10gb, 2g.20gb, 3g.40gb] # Only for a device plugin, which cannot partition on demand.
