apiVersion: stowage/v1
kind: Machine
metadata: {name: hgx-h100-shared}
spec:
  extends: hgx-h100
  description: 8 H100, each shared by the amount of memory that pods ask for
  offer:
  - as: Shared
  devicePlugin: {timeSlices: 4}
