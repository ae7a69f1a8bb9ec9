# refuse: spec.migLayout: does not fit on one GPU
apiVersion: stowage/v1
kind: NodePool
metadata: {name: mig}
spec:
  machine: hgx-h100
  migLayout: [4g.40gb, 4g.40gb]
