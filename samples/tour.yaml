# Three hours in a cluster of eight racks that four tenants share. Stowage opens this when it is given no file.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: tour}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true, TopologyAwareWorkloadScheduling: true}
  deviceHealth: Evict
  until: 3h
  timeline:
  - {at: 1h15m, failDevice: {node: serve-1, device: gpu-0}}
  - {at: 1h55m, repairDevice: {node: serve-1, device: gpu-0}}
  - {at: 2h40m, failDevice: {node: serve-2, device: gpu-1}}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  replicas: 16
  nodesPerRack: 4
  zones: [zone-a]
  labels: {stowage/block: block-0}
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: serve}
spec:
  machine: hgx-h100
  replicas: 4
  nodesPerRack: 4
  zones: [zone-a]
  labels: {stowage/block: block-1}
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: mig}
spec:
  machine: hgx-h100-mig
  replicas: 4
  nodesPerRack: 4
  zones: [zone-a]
  labels: {stowage/block: block-1}
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: shared}
spec:
  machine: hgx-h100-shared
  replicas: 4
  nodesPerRack: 4
  zones: [zone-a]
  labels: {stowage/block: block-1}
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: l4-server
  replicas: 4
  nodesPerRack: 4
  zones: [zone-a]
  labels: {stowage/block: block-1}
  pricePerHour: 4.6
---
# Research trains on whole servers, each job as a gang within one rack.
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: whole-server, namespace: research}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
      - {name: nic, exactly: {deviceClassName: dra.net, count: 8}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: llm-base
  namespace: research
  annotations: {stowage/duration: 6h, stowage/lockstep: "true"}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: llm-base}
      nodeSelector: {stowage/rack: h100-rack-0}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: llm-base, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 3}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ablation
  namespace: research
  annotations: {stowage/submit-at: 15m, stowage/duration: 50m, stowage/lockstep: "true"}
spec:
  parallelism: 4
  completions: 4
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: ablation}
      nodeSelector: {stowage/rack: h100-rack-1}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: ablation, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 4}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: finetune
  namespace: research
  annotations: {stowage/submit-at: 40m, stowage/duration: 1h25m, stowage/lockstep: "true"}
spec:
  parallelism: 2
  completions: 2
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: finetune}
      nodeSelector: {stowage/rack: h100-rack-3}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: finetune, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: distill
  namespace: research
  annotations: {stowage/submit-at: 1h20m, stowage/duration: 2h10m, stowage/lockstep: "true"}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: distill}
      nodeSelector: {stowage/rack: h100-rack-1}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: distill, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 3}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
# Enough servers are free for this one, but no rack has four of them.
apiVersion: batch/v1
kind: Job
metadata:
  name: llm-pretrain
  namespace: research
  annotations: {stowage/submit-at: 2h18m, stowage/duration: 4h, stowage/lockstep: "true"}
spec:
  parallelism: 4
  completions: 4
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: llm-pretrain}
      nodeSelector: {stowage/pool: h100}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: llm-pretrain, namespace: research}
spec:
  schedulingPolicy: {gang: {minCount: 4}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
# Serving keeps each GPU beside its NIC, and packs small models onto shared GPUs.
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu-and-nic, namespace: serving}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 1}}
      - {name: nic, exactly: {deviceClassName: dra.net, count: 1}}
      constraints: [{matchAttribute: resource.kubernetes.io/pcieRoot}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: thirty-gib, namespace: serving}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu.nvidia.com
          selectors: [{cel: {expression: device.allowMultipleAllocations}}]
          capacity: {requests: {memory: 30Gi}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: three-gpus, namespace: serving}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat, namespace: serving}
spec:
  replicas: 17
  selector: {matchLabels: {app: chat}}
  template:
    metadata: {labels: {app: chat}}
    spec:
      nodeSelector: {stowage/pool: serve}
      resourceClaims: [{name: devices, resourceClaimTemplateName: gpu-and-nic}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 8, memory: 96Gi}, claims: [{name: devices}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat-canary
  namespace: serving
  annotations: {stowage/submit-at: 1h45m}
spec:
  replicas: 5
  selector: {matchLabels: {app: chat-canary}}
  template:
    metadata: {labels: {app: chat-canary}}
    spec:
      nodeSelector: {stowage/pool: serve}
      resourceClaims: [{name: devices, resourceClaimTemplateName: gpu-and-nic}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 8, memory: 96Gi}, claims: [{name: devices}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rerank
  namespace: serving
  annotations: {stowage/submit-at: 10m}
spec:
  replicas: 38
  selector: {matchLabels: {app: rerank}}
  template:
    metadata: {labels: {app: rerank}}
    spec:
      nodeSelector: {stowage/pool: shared}
      resourceClaims: [{name: devices, resourceClaimTemplateName: thirty-gib}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 2, memory: 16Gi}, claims: [{name: devices}]}
---
# Seven L4s are free, but no server has three.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: embedder
  namespace: serving
  annotations: {stowage/submit-at: 2h48m}
spec:
  replicas: 1
  selector: {matchLabels: {app: embedder}}
  template:
    metadata: {labels: {app: embedder}}
    spec:
      nodeSelector: {stowage/pool: l4}
      resourceClaims: [{name: devices, resourceClaimTemplateName: three-gpus}]
      containers:
      - name: main
        image: model-server
        resources: {requests: {cpu: 8, memory: 32Gi}, claims: [{name: devices}]}
---
# Vision has a quota.
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute, namespace: vision}
spec: {hard: {requests.cpu: 384}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: whole-server, namespace: vision}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 8}}
      - {name: nic, exactly: {deviceClassName: dra.net, count: 8}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: two-gpus, namespace: vision}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one-gpu, namespace: vision}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: detector
  namespace: vision
  annotations: {stowage/submit-at: 5m, stowage/duration: 4h, stowage/lockstep: "true"}
spec:
  parallelism: 3
  completions: 3
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: detector}
      nodeSelector: {stowage/rack: h100-rack-2}
      resourceClaims: [{name: devices, resourceClaimTemplateName: whole-server}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 96, memory: 1Ti}, claims: [{name: devices}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: detector, namespace: vision}
spec:
  schedulingPolicy: {gang: {minCount: 3}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: evaluate
  namespace: vision
  annotations: {stowage/submit-at: 1h30m, stowage/duration: 2h30m}
spec:
  parallelism: 1
  completions: 1
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {stowage/rack: h100-rack-3}
      resourceClaims: [{name: devices, resourceClaimTemplateName: two-gpus}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 16, memory: 128Gi}, claims: [{name: devices}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: transcode
  namespace: vision
  annotations: {stowage/submit-at: 25m, stowage/duration: 55m}
spec:
  parallelism: 9
  completions: 36
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {stowage/pool: l4}
      resourceClaims: [{name: devices, resourceClaimTemplateName: one-gpu}]
      containers:
      - name: main
        image: worker
        resources: {requests: {cpu: 4, memory: 16Gi}, claims: [{name: devices}]}
---
# It would take the namespace past its quota.
apiVersion: batch/v1
kind: Job
metadata:
  name: sweep
  namespace: vision
  annotations: {stowage/submit-at: 2h57m, stowage/duration: 40m}
spec:
  parallelism: 2
  completions: 2
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {stowage/pool: h100}
      resourceClaims: [{name: devices, resourceClaimTemplateName: two-gpus}]
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 64, memory: 128Gi}, claims: [{name: devices}]}
---
# Notebooks get MIG partitions, cut when they are asked for.
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: small, namespace: notebooks}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: medium, namespace: notebooks}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "2g.20gb"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: large, namespace: notebooks}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "3g.40gb"'}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: course
  namespace: notebooks
  annotations: {stowage/submit-at: 30m, stowage/duration: 1h10m}
spec:
  parallelism: 36
  completions: 36
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: devices, resourceClaimTemplateName: small}]
      containers:
      - name: main
        image: jupyter
        resources: {requests: {cpu: 1, memory: 8Gi}, claims: [{name: devices}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: lab, namespace: notebooks}
spec:
  replicas: 24
  selector: {matchLabels: {app: lab}}
  template:
    metadata: {labels: {app: lab}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: large}]
      containers:
      - name: main
        image: jupyter
        resources: {requests: {cpu: 4, memory: 32Gi}, claims: [{name: devices}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: analysis
  namespace: notebooks
  annotations: {stowage/submit-at: 50m}
spec:
  replicas: 12
  selector: {matchLabels: {app: analysis}}
  template:
    metadata: {labels: {app: analysis}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: medium}]
      containers:
      - name: main
        image: jupyter
        resources: {requests: {cpu: 2, memory: 16Gi}, claims: [{name: devices}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scratch
  namespace: notebooks
  annotations: {stowage/submit-at: 1h5m}
spec:
  replicas: 30
  selector: {matchLabels: {app: scratch}}
  template:
    metadata: {labels: {app: scratch}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: small}]
      containers:
      - name: main
        image: jupyter
        resources: {requests: {cpu: 1, memory: 8Gi}, claims: [{name: devices}]}
