# What commit 5a18007 saved of ../clusters/planted-secrets.yaml.
apiVersion: stowage/v1
kind: Snapshot
metadata:
  name: cluster
spec:
  takenAt: "2026-12-31T08:55:17Z"
  serverVersion: v1.37.0
  redacted: false
  unread: []
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook-johndoe
  namespace: examplecorp
  labels:
    app: notebook
    owner: MaryMajor
  annotations:
    ad.datadoghq.com/db.checks: '{"postgres": {"instances": [{"username": "monitor", "password": "CANARY-01"}]}}'
    kubernetes.io/change-cause: kubectl set env deploy/notebook TOKEN=CANARY-03 --record=true
spec:
  nodeName: gpu-1.plantnine.example
  containers:
  - name: main
    image: work
    resources:
      limits:
        nvidia.com/gpu: 2
    volumeMounts:
    - name: bucket
      mountPath: /data
      subPath: Bartholomew
  volumes:
  - name: bucket
    csi:
      driver: s3.csi.example.com
      volumeAttributes:
        secretAccessKey: CANARY-06
status:
  phase: Running
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1.plantnine.example
  labels:
    kubernetes.io/hostname: gpu-1.plantnine.example
    account: "111122223333"
  annotations:
    alpha.kubernetes.io/provided-node-ip: "192.0.2.17"
spec:
  providerID: aws:///us-east-1a/i-0fakeinstance
  podCIDRs:
  - 2001:db8:4711:9042::/64
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    pods: "110"
    nvidia.com/gpu: "8"
  images:
  - names:
    - registry.example/secretmodel:1
---
apiVersion: v1
kind: Namespace
metadata:
  name: examplecorp
  labels:
    kubernetes.io/metadata.name: examplecorp
  annotations:
    openshift.io/requester: jane.roe@mail.example
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: datasets
spec:
  capacity:
    storage: 1Gi
  accessModes:
  - ReadWriteMany
  mountOptions:
  - username=reader
  - password=CANARY-08
  csi:
    driver: rclone.csi.example.com
    volumeHandle: datasets
    volumeAttributes:
      s3-secret-access-key: CANARY-09
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat
  namespace: examplecorp
spec:
  replicas: 1
  selector:
    matchLabels:
      app: chat
  template:
    metadata:
      labels:
        app: chat
    spec:
      containers:
      - name: main
        image: work
        resources:
          limits:
            nvidia.com/gpu: 1
        env:
        - name: DROPPED_0
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: finetune
  namespace: examplecorp
spec:
  runtimeRef:
    name: torch
  annotations:
    tracking.example.com/api-key: CANARY-14
  initializer:
    model:
      storageUri: https://blobs.example/model?sig=CANARY-15
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: ray
  namespace: examplecorp
spec:
  gcsFaultToleranceOptions:
    redisAddress: redis:6379
    redisPassword:
      value: CANARY-12
  headGroupSpec:
    template:
      spec:
        containers:
        - name: main
          image: work
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: notebooks
  namespace: examplecorp
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: notebook
status:
  disruptedPods:
    notebook-richardmiles: "2026-01-01T00:00:00Z"
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gold
provisioner: kubernetes.io/glusterfs
parameters:
  restuserkey: CANARY-10
  bucket: acmeweights.s3.amazonaws.com
  kmsKeyId: arn:aws:kms:us-east-1:444455556666:key/a
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: mpi
  namespace: examplecorp
spec:
  minAvailable: 2
  plugins:
    ssh:
    - --ssh-private-key=CANARY-11
    svc: []
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers:
        - name: main
          image: work
