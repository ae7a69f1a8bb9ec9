# args: --until 1h
# Places that the acceptance cases do not reach. No CANARY may be in a snapshot, and no text that a comment calls private
# in a redacted one.
apiVersion: v1
kind: Node
metadata:
  name: plantnine-1                                                    # private: plantnine
  labels:
    node.kubernetes.io/instance-type: examplecorp-bigbox               # private: examplecorp bigbox
    node-role.kubernetes.io/skunkworks: ""                             # private: skunkworks
    weights.s3.amazonaws.com/mirror: Larkspur                          # private: weights larkspur
    nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3
    nvidia.com/mig.config: larkspur-layout
    address: ip-172-31-44-209                                          # private: 31-44
    address6: 2001-db8-4711-9042--17                                   # private: 4711 9042
    serial: "700100"                                                   # private: 700100
    billing: 5555-6666-7777                                            # private: 6666
    team: 3dvision                                                     # private: 3dvision
spec:
  taints: [{key: larkspur, effect: PreferNoSchedule, timeAdded: "2026-01-01T00:00:00Z"}]
status:
  allocatable: {cpu: "64", memory: 512Gi, pods: "110", nvidia.com/gpu: "8", examplecorp.example/gpu-memsize: "640"}
  conditions: [{type: Ready, status: "True", message: CANARY-01}]
  images: [{names: ["work:latest"], sizeBytes: 900000000}]
---
apiVersion: v1
kind: Node
metadata:
  name: wombat-1                                                       # private: wombat 7c41e9d2 a3f85b06
  annotations:
    hami.io/node-nvidia-register: '[{"id":"GPU-7c41e9d2-0b1a-4c3d-8e5f-a3f85b061122","count":10,"devmem":23034,
      "devcore":100,"type":"NVIDIA L4","health":true,"custominfo":{"serial":"CANARY-90"}}]'
    hami.io/device-cordon: GPU-7c41e9d2-0b1a-4c3d-8e5f-a3f85b061122
status: {allocatable: {cpu: 1, memory: 1Gi, pods: 0, nvidia.com/gpu: 10}}
---
apiVersion: v1
kind: Pod
metadata:
  name: wombat-sharer
  annotations:
    hami.io/vgpu-devices-allocated: 'GPU-7c41e9d2-0b1a-4c3d-8e5f-a3f85b061122,NVIDIA,12000,0:;'
    nvidia.com/use-gpuuuid: GPU-7c41e9d2-0b1a-4c3d-8e5f-a3f85b061122
spec:
  nodeName: wombat-1
  containers:
  - name: main
    image: work
    command: [scheduler, --key=CANARY-91, --gpu-scheduler-policy=binpack, --node-label-selector=owner=wombat]
    securityContext: {privileged: true, windowsOptions: {runAsUserName: CANARY-92}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: wombat-webhook}
webhooks:
- name: vgpu.hami.io
  clientConfig: {url: "https://CANARY-93.example", caBundle: CANARY-94}
  objectSelector: {matchLabels: {owner: wombat}}
- {name: CANARY-95.example, clientConfig: {url: "https://CANARY-96.example"}}
---
apiVersion: v1
kind: Node
metadata: {name: plantnine-2, labels: {serial: "700900"}}              # private: 700900
status: {allocatable: {cpu: "64", memory: 512Gi, pods: "110", examplecorp.example/widgets: "2"}}  # private: widget
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: hall}
spec: {tier: 1, members: [{type: Node, selector: {regexMatch: {pattern: '^[p]lantn.*-\d$'}}}]}  # private: lantn
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: plantnine-2}
spec:
  driver: biggpu.examplecorp.example
  nodeName: plantnine-2
  pool: {name: plantnine-2, generation: 1, resourceSliceCount: 1}
  devices:
  - name: card-0
    attributes: {landlord: {string: Wintergreen}, uuid: {string: GPU-1b2c3d4e-0001-4002-8003-a1b2c3d4e5f6}}  # private: landlord wintergreen 1b2c3d4e 4002
  - name: card-1
    attributes: {landlord: {string: Summerfield}}                      # private: summerfield
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: cards}
spec:
  selectors: [{cel: {expression: 'device.driver == "biggpu.examplecorp.example" // ask Bartholomew'}}]  # private: bartholomew
  config: [{opaque: {driver: biggpu.examplecorp.example, parameters: {licence: CANARY-02}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: summer}
spec:
  spec:
    devices:
      requests:
      - name: card
        exactly:
          deviceClassName: cards
          selectors:
          - cel: {expression: 'device.attributes["biggpu.examplecorp.example"].landlord.lowerAscii().startsWith("summ")'}
---
apiVersion: v1
kind: Pod
metadata:
  name: picky
  annotations: {argo.example/template: '{"env": [{"value": "CANARY-03"}]}', volcano.sh/note: CANARY-04}
spec:
  resourceClaims: [{name: card, resourceClaimTemplateName: summer}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: serial, operator: Gt, values: ["700500"]}]}]
  containers:
  - name: app
    image: work
    resources: {claims: [{name: card}]}
    ports: [{containerPort: 80, hostPort: 80, hostIP: "2001:db8:4711:9042::17"}]
  volumes:
  - {name: disk, iscsi: {targetPortal: CANARY-05, iqn: CANARY-06, lun: 0}}
  - {name: scratch, hostPath: {path: /CANARY-07}}
---
apiVersion: v1
kind: Pod
metadata:
  name: waiting
  uid: 7c9e6679-7425-40de-944b-e07fc1f90ae7
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels: {app: waiting}
  ownerReferences:
  - {apiVersion: examplecorp.example/v1, kind: LarkspurRun, name: run, uid: a1, controller: true, blockOwnerDeletion: true}
  - {apiVersion: v1, kind: ConfigMap, name: other, uid: a2}
spec:
  schedulingGates: [{name: examplecorp.example/approval}]
  resourceClaims: [{name: card, resourceClaimName: gone}]
  tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: a, operator: Equal, value: b}]
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: team, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, minDomains: 2,
     nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor, matchLabelKeys: [app]}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 5, preference: {matchFields: [{key: metadata.name, operator: In, values: [plantnine-1]}]}}
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: team, labelSelector: {matchLabels: {app: waiting}}, namespaces: [a], namespaceSelector: {},
         matchLabelKeys: [b], mismatchLabelKeys: [c]}
  containers: [{name: app, image: work}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: "False"
    reason: Unschedulable
    message: '0/2 nodes are available: persistentvolumeclaim "longgone" not found.'  # private: longgone
---
# With its pod's ordinal, its name looks like an address.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: desk-24-10-15}
spec:
  selector: {matchLabels: {app: desk}}
  template: {metadata: {labels: {app: desk}}, spec: {containers: [{name: app, image: work}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: desk-24-10-15-0
  labels: {app: desk}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: desk-24-10-15, controller: true}]
spec: {nodeName: plantnine-1, containers: [{name: app, image: work}]}
status: {phase: Running}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: tune}
spec:
  entrypoint: python tune.py --token CANARY-08
  clusterSelector: {ray.io/cluster: CANARY-09}
status: {jobDeploymentStatus: Failed, message: "last available logs: CANARY-10"}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: finetune}
spec:
  runtimeRef: {name: torch}
  podTemplateOverrides: [{spec: {containers: [{name: node, env: [{name: TOKEN, value: CANARY-11}]}]}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: ring}
spec:
  queue: research
  plugins: {mpi: [--password=CANARY-12, --master, boss], ssh: [--ssh-private-key=CANARY-13]}
  networkTopology: {mode: hard, highestTierAllowed: 1}
  tasks: [{name: boss, replicas: 2, template: {spec: {containers: [{name: app, image: work}]}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {allowedNamespaces: [default, optics]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  notes: CANARY-14
  volcano-scheduler.conf: |
    # CANARY-15
    actions: "enqueue, allocate, backfill"
    metrics: {type: elasticsearch, elasticsearch.password: CANARY-16}
    tiers:
    - plugins:
      - {name: gang}
      - {name: predicates, arguments: {predicate.licence: CANARY-17}}
      - {name: network-topology-aware}
      - {name: extender, arguments: {extender.urlPrefix: "https://user:CANARY-18@extender.example"}}
      - name: binpack
        arguments: {binpack.resources: examplecorp.example/widgets, binpack.resources.examplecorp.example/widgets: 2}
      - name: fairshare
        arguments:
          fairshare.targetQueues: research                             # private: research
          fairshare.resourceKey.research: examplecorp.example/widgets
          fairshare.persistState: "true"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: fairshare-usage-state, namespace: volcano-system}
data: {state.json: '{"lastCycle": "2026-01-01T00:00:00Z", "queues": {"research": {"optics": 5000}}}'}  # private: optics
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-controller-configmap, namespace: volcano-system}
data:
  volcano-controller.conf: |
    networkTopologyDiscovery:
    - {source: ufm, enabled: true, config: {endpoint: "https://admin:CANARY-19@ufm.example"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}
data: {priorities: "{10: ['.*larkspur.*'], 100000: ['.*']}"}
---
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
webhook: {certDir: CANARY-20}
resources: {excludeResourcePrefixes: [examplecorp.example/wid]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: plain}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
  - coveredResources: [cpu]
    flavors: [{name: plain, resources: [{name: cpu, nominalQuota: "8", borrowingLimit: "1", lendingLimit: "2"}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: research}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: buy}
spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, parameters: {noRetry: "true", token: CANARY-21}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued, labels: {kueue.x-k8s.io/queue-name: research}}
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: work, resources: {limits: {cpu: 1, examplecorp.example/widgets: 1}}}]
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: numbat}                                               # private: numbat
spec:
  displayName: CANARY-110
  preemptMinRuntime: 5m
  resources: {gpu: {quota: 1.5, limit: -1, overQuotaWeight: 1}}
---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata: {name: bilby}                                                # private: bilby
spec:
  levels: [{nodeLabel: examplecorp.example/dunnart, alias: potoroo}]   # private: dunnart potoroo
---
apiVersion: scheduling.run.ai/v2alpha2
kind: PodGroup
metadata:
  name: numbat-gang
  annotations:
    kai.scheduler/last-start-timestamp: "2026-03-01T10:00:00Z"
    kai.scheduler/top-owner-metadata: CANARY-111
spec:
  queue: numbat
  priorityClassName: quoll                                             # private: quoll
  preemptibility: non-preemptible
  stalenessGracePeriod: 2m
  topologyConstraint: {topology: bilby, preferredTopologyLevel: potoroo}
  subGroups:
  - {name: bettong, minSubGroup: 1}                                    # private: bettong
  - {name: bettong-0, parent: bettong, minMember: 2, topologyConstraint: {topology: bilby, requiredTopologyLevel: potoroo}}
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata: {name: kowari}                                               # private: kowari
spec:
  partitionLabelValue: kowari
  args: {default-staleness-grace-period: 90s, pyroscope-address: CANARY-112}
  plugins: {proportion: {arguments: {token: CANARY-113}}}
  usageDBConfig:
    clientType: prometheus
    connectionString: https://user:CANARY-114@prometheus.example
    usageParams: {windowSize: 1w, windowType: tumbling, extraParams: {gpuAllocationMetric: CANARY-115}}
