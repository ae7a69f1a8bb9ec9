# One pod names a scheduler that nobody runs, and the other a volume claim that nobody made.
# expect: [.pods[] | select(.phase == "Pending")] | length == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: disk.example.com, volumeBindingMode: WaitForFirstConsumer,
 metadata: {name: disk, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: lost}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 schedulerName: custom}}
---
{apiVersion: v1, kind: Pod, metadata: {name: homeless}, spec: {containers: [{name: main, resources: {limits: {cpu: 1}}}],
 volumes: [{name: home, persistentVolumeClaim: {claimName: home}}]}}
