# refuse: spec.hami: machine mi300x-server: it has no NVIDIA GPUs
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: mi300x-server
  replicas: 1
  hami: {}
