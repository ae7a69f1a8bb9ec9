# What `stowctl snapshot --redact` leaves as it is. It renames every other word that a user may have chosen, so whatever
# the engine looks for by name belongs here. The modelled kinds, their groups and gpus.yaml count too.

# Kept wherever they stand between word boundaries.
phrases:
  domains: >-
    kubernetes.io k8s.io x-k8s.io node.kubernetes.io topology.kubernetes.io beta.kubernetes.io app.kubernetes.io
    node-role.kubernetes.io resource.kubernetes.io volcano.sh stowage/ nvidia.com amd.com intel.com google.com gke.io
    cloud.google.com amazonaws.com eks.amazonaws.com k8s.aws karpenter.k8s.aws karpenter.azure.com azure.com
    oraclecloud.com coreweave.com coreweave.cloud
  objects: >-
    default default-scheduler volcano kube-system kube-public kube-node-lease kueue-system volcano-system
    system-cluster-critical system-node-critical cluster-autoscaler-priority-expander volcano-scheduler-configmap
    cluster-autoscaler-status scheduler-plugins
    volcano-controller-configmap fairshare-usage-state podgroup- namespace/ cluster/ metadata.name :latest 0.0.0.0
    autoscaling/v2 HorizontalPodAutoscaler check-capacity.autoscaling.x-k8s.io queued-provisioning.gke.io
    best-effort-atomic-scale-up.autoscaling.x-k8s.io kubernetes.io/no-provisioner
  resources: >-
    cpu memory pods nodes ephemeral ephemeral-storage hugepages requests. limits. count/ .apps .batch requests.storage
    persistentvolumeclaims .storageclass.storage.k8s.io/ .deviceclass.resource.k8s.io/devices deviceclass/
    deviceclass.resource.kubernetes.io/ attachable-volumes
  devices: >-
    gpu gpus mig vfio nic rdma sriov sriovnetwork efa dranet dra.net dra.cpu gpu.example.com compute-domain.nvidia.com
    gpu.shared memory-slice memorySlice multiprocessors uuid parentUUID pciAddr parentPciAddr pciBusID pciDevice
    pcieRoot numa numaNode numaNodeID productName partitionProfile driverVersion cudaDriverVersion
    compute-domain-default-channel.nvidia.com compute-domain-daemon.nvidia.com
    cudaComputeCapability NVIDIA Tesla Quadro GeForce GRID RTX NVL PCIe PCIE AMD Instinct OAM TPU MIG SHARED
  hami: >-
    hami-scheduler hami-scheduler-device -scheduler-device hami-core hami.io/webhook nvidia.com/priority
    CardTypeMismatch CardUuidMismatch
    CardTimeSlicingExhausted CardComputeUnitsExhausted CardInsufficientMemory CardInsufficientCore CardNotHealth
    CardCordoned NumaNotFit ExclusiveDeviceAllocateConflict CardNotFoundCustomFilterRule CardMigTopologyInfeasible
    NodeInsufficientDevice AllocatedCardsInsufficientRequest NodeUnfitPod ResourceQuotaNotFit ModeNotFit FilteringFailed
  labelsOfNodes: >-
    hostname agentpool linux amd64 arm64 kubernetes.io/hostname kubernetes.io/arch kubernetes.io/os
    topology.kubernetes.io/region topology.kubernetes.io/zone failure-domain.beta.kubernetes.io/region
    failure-domain.beta.kubernetes.io/zone node.kubernetes.io/instance-type beta.kubernetes.io/instance-type
    stowage/pool stowage/rack stowage/block karpenter.sh/nodepool karpenter.sh/capacity-type eks.amazonaws.com/nodegroup
    alpha.eksctl.io/nodegroup-name kubernetes.azure.com/agentpool oke.oraclecloud.com/pool.name
    compute.coreweave.com/node-pool cloud.google.com/gke-nodepool cloud.google.com/gke-accelerator
    cloud.google.com/gke-gpu-partition-size cloud.google.com/gke-max-shared-clients-per-gpu
    cloud.google.com/gce-topology-block cloud.google.com/gce-topology-subblock topology.k8s.aws/network-node-layer
    topology.k8s.aws/capacity-block-id topology.k8s.aws/ultraserver-id oci.oraclecloud.com/rdma.local_block_id
    oci.oraclecloud.com/rdma.network_block_id oci.oraclecloud.com/rdma.hpc_island_id oci.oraclecloud.com/host.rack_id
    oci.oraclecloud.com/host.network_block_id oci.oraclecloud.com/host.gpu_memory_fabric_id node.coreweave.cloud/rack
    backend.coreweave.cloud/leafgroup backend.coreweave.cloud/superpod backend.coreweave.cloud/fabric
    ib.coreweave.cloud/leafgroup ib.coreweave.cloud/superpod ib.coreweave.cloud/fabric ds.coreweave.com/nvlink.domain
    crusoe.ai/pod.id crusoe.ai/ib.partition.id fabric.topograph.run/tier accelerator.topograph.run/domain
    network.topology.nvidia.com/leaf network.topology.nvidia.com/spine network.topology.nvidia.com/core
    network.topology.nvidia.com/accelerator nvidia.com/gpu.product nvidia.com/gpu.count nvidia.com/gpu.memory
    nvidia.com/gpu.replicas nvidia.com/gpu.clique nvidia.com/gpu.present nvidia.com/mig.strategy
    volcano.sh/nodegroup-name nvidia.com/gpu.sharing-strategy cloud.google.com/gke-gpu-sharing-strategy
    kubernetes.azure.com/cluster eks.amazonaws.com/compute-type alpha.eksctl.io/cluster-name -gke -eks
    feature.node.kubernetes.io/ cloud.google.com/compute-class cloud.google.com/machine-family cloud.google.com/gke-spot
    cloud.google.com/gke-tpu-accelerator cloud.google.com/gke-tpu-topology cloud.google.com/gke-flex-start
    cloud.google.com/gke-gpu-driver-version cloud.google.com/reservation-name cloud.google.com/reservation-affinity
    vpc.amazonaws.com/efa
  taints: >-
    node.kubernetes.io/not-ready node.kubernetes.io/unreachable node.kubernetes.io/unschedulable
    node.kubernetes.io/disk-pressure node.kubernetes.io/memory-pressure node.kubernetes.io/pid-pressure
    node.kubernetes.io/network-unavailable node-role.kubernetes.io/control-plane karpenter.sh/disrupted
    karpenter.sh/registered karpenter.sh/initialized
    stowage/unhealthy ToBeDeletedByClusterAutoscaler DeletionCandidateOfClusterAutoscaler
    startup-taint.cluster-autoscaler.kubernetes.io ignore-taint.cluster-autoscaler.kubernetes.io
    status-taint.cluster-autoscaler.kubernetes.io
  labelsOfWork: >-
    job-name pod-template-hash controller-revision-hash kubernetes.io/metadata.name batch.kubernetes.io/job-name
    batch.kubernetes.io/job-completion-index apps.kubernetes.io/pod-index statefulset.kubernetes.io/pod-name
    resource.kubernetes.io/admin-access scheduling.x-k8s.io/pod-group workload.k8s.io/pod-index
    jobset.sigs.k8s.io/jobset-name jobset.sigs.k8s.io/replicatedjob-name jobset.sigs.k8s.io/replicatedjob-replicas
    jobset.sigs.k8s.io/job-index jobset.sigs.k8s.io/job-global-index jobset.sigs.k8s.io/restart-attempt
    jobset.sigs.k8s.io/job-key jobset.sigs.k8s.io/priority leaderworkerset.sigs.k8s.io/name
    leaderworkerset.sigs.k8s.io/group-index leaderworkerset.sigs.k8s.io/worker-index
    leaderworkerset.sigs.k8s.io/group-key leaderworkerset.sigs.k8s.io/subgroup-index
    leaderworkerset.sigs.k8s.io/subgroup-key training.kubeflow.org/job-name training.kubeflow.org/job-role
    training.kubeflow.org/replica-index training.kubeflow.org/replica-type trainer.kubeflow.org/trainjob-ancestor-step
    ray.io/cluster ray.io/group ray.io/node-type ray.io/gang-scheduling-enabled ray.io/scheduler-name
    kueue.x-k8s.io/queue-name kueue.x-k8s.io/priority-class kueue.x-k8s.io/pod-group-name
    kueue.x-k8s.io/max-exec-time-seconds kueue.x-k8s.io/admission kueue.x-k8s.io/topology
    kueue.x-k8s.io/provisioning-request volcano.sh/job-name volcano.sh/job-namespace volcano.sh/queue-name
    volcano.sh/partition-id volcano.sh/task-index volcano.sh/task-spec volcano.sh/preemptable
    volcano.sh/network-topology-source volcano.sh/network-topology-mode volcano.sh/network-topology-highest-tier-allowed
    ray.io/priority-class-name resource.nvidia.com/computeDomain
  ofKai: >-
    kai-scheduler runai-scheduler kai-resource-reservation runai-reservation runai-gpu-group default-queue
    default-parent-queue kai.scheduler/queue kai.scheduler/node-pool kai.scheduler/preemptibility
    kai.scheduler/subgroup-name kai.scheduler/task-priority runai/queue runai/node-pool priorityClassName
    node-role.kubernetes.io/mig-enabled
  annotations: >-
    storageclass.kubernetes.io/is-default-class scheduler.alpha.kubernetes.io/node-selector
    scheduler.alpha.kubernetes.io/defaultTolerations alpha.jobset.sigs.k8s.io/node-selector
    autoscaling.x-k8s.io/provisioning-class-name ray.io/native-workload-scheduling "topology" "size" noRetry
  values: >-
    true false True False TRUE Unknown Always Never Memory Recreate UTC Etc/UTC Filesystem Block ReadWriteOnce
    ReadOnlyMany ReadWriteMany ReadWriteOncePod Container BestEffort NotBestEffort Terminating NotTerminating
    CrossNamespacePodAffinity VolumeAttributesClass None NoSchedule NoExecute ExitCode Forbidden Restart
    RestartAllContainers RestartAllContainersOnContainerExits UserNamespacesHostNetworkSupport
  states: >-
    Ready Initialized ContainersReady PodReadyToStartContainers PodScheduled Scheduled PodGroupScheduled
    PodGroupInitiallyScheduled Unschedulable SchedulingGated SchedulerError DisruptionTarget MemoryPressure DiskPressure
    PIDPressure NetworkUnavailable Available Progressing ReplicaFailure QuotaReserved Admitted Suspended Pending Running
    Bound Released Complete Completing Completed Succeeded Failed FAILED ValidationFailed Aborting Aborted Terminated
    Evicted Preempted DeadlineExceeded TopologyAffinityError UnexpectedAdmissionError Provisioned BookingExpired
    CapacityRevoked Finished PodsReadyTimeout AdmissionCheck Healthy Unhealthy claim: OutOfcpu OutOfmemory OutOfpods
    OutOfnvidia.com OutOfamd.com cluster-autoscaler karpenter kubelet gke.io/optimize-utilization-scheduler

# The same, as regular expressions.
patterns:
- '\d{1,9}(m|[kKMGTP]|[KMGTP]i)|\d{1,4}[a-z]'                    # amounts
- '(\d{1,6}(ms|[hms]))+'                                         # durations
- 'v\d{1,2}((alpha|beta)\d)?'
- '(\dc\.?)?\dg\.?\d{1,3}gb([.+-]?(me|gfx|all))*(\.(shared|replicas|count|memory|product))?'  # MIG profiles
- '([ABHLT]|GB|GH|MI|V|SXM|HBM)\d{1,4}[A-Ze]?|\d{1,3}(GB|gb)'    # parts of the names of GPUs
- 'pci[0-9a-f]{4}:[0-9a-f]{2}|[0-9a-f]{4,8}:[0-9a-fA-F]{2}:[0-9a-f]{2}\.\d'
- '\d{1,3},\d{1,7},NVIDIA'                                       # a card that Volcano's plugin registers
- '\d{1,3},\d{1,7},\d{1,4},NVIDIA|NVIDIA,\d{1,7},\d{1,4}'        # one that HAMi's does, and a pod's share of it
- 'karpenter\.k8s\.aws/instance-(family|category|generation|size|cpu|memory|gpu-(count|manufacturer|name|memory))'
- 'eks\.amazonaws\.com/instance-(family|category|generation|size|cpu|memory|gpu-(count|manufacturer|name|memory))'
- 'karpenter\.azure\.com/sku-(name|family|series|version|cpu|memory|gpu-(count|manufacturer|name))'

# Kept in a cluster that has an object of that kind or API group, whose controller gives them a meaning.
ofKinds:
  PyTorchJob: master worker
  MPIJob: launcher worker
  RayCluster: head headgroup worker
  RayJob: head headgroup worker
  RayService: head headgroup worker
  TrainingRuntime: node trainer -initializer
  ClusterTrainingRuntime: node trainer -initializer
  Queue: root
  scheduling.run.ai: app project pg- train build build-preemptible inference master launcher head worker workers leader
  ScaledObject: cron
  NodePool: EC2NodeClass AKSNodeClass GCENodeClass NodeClass
  NamespaceQueue: root
  ConfigMap: >-
    root deviceshare numa-aware task-topology resource-strategy-fit resourcequota rescheduling nodegroup extender tdm cdp
    pdb

# Kept in a cluster in which a label, an annotation, a field or a device's attribute of that key has such a value.
values:
- key: '(node|beta)\.kubernetes\.io/instance-type'
  value: '[a-z]{1,4}\d[a-z0-9]{0,4}(-[a-z0-9]{1,5})?\.(\d*x?large|medium|small|micro|nano|metal(-\d+xl)?)'
- key: '(node|beta)\.kubernetes\.io/instance-type|machineType'
  value: '[a-z]{1,2}\d[a-z]{0,2}-(standard|high(cpu|mem|gpu|tpu)|(mega|ultra|edge)(gpu|mem))-\d+[gt]?'
- key: '(node|beta)\.kubernetes\.io/instance-type'
  value: 'Standard_[A-Z]{1,2}\d+[a-z]{0,5}(_[A-Z0-9]{1,6})*(_v\d)?|(BM|VM)\.GPU\d?(\.[A-Z0-9]{1,6})+'
- key: '(karpenter\.k8s\.aws|eks\.amazonaws\.com)/instance-.*'
  value: '\d+|[a-z]{1,3}|[a-z]{1,4}\d[a-z0-9-]{0,8}|\d*x?large|medium|small|metal|nvidia'
- {key: 'karpenter\.azure\.com/sku-.*', value: '\d+|[A-Z]|(Standard_)?[A-Z]{1,2}\d*[a-z]{0,5}(_[A-Z0-9]{1,6})*(_v\d)?|nvidia|amd'}
- {key: 'cloud\.google\.com/machine-family|machineFamily', value: '[a-z]{1,2}\d[a-z]{0,2}'}
- {key: 'cloud\.google\.com/gke-gpu-driver-version|driverVersion', value: latest}
- {key: 'cloud\.google\.com/gke-tpu-(accelerator|topology)|type|topology', value: 'tpu-?v?\d[a-z]?(-(lite|pod|slice|podslice|device))*|\d+(x\d+)+'}
- {key: 'karpenter\.sh/capacity-type', value: 'spot|on-demand|reserved'}
- {key: 'cloud\.google\.com/gke-accelerator|type', value: 'nvidia-(tesla-|rtx-pro-)?[a-z]{0,2}\d+(-mega)?(-\d+gb)?'}
- {key: '.*gpu[.-]sharing-strategy', value: 'none|mps|time-slicing|time-sharing'}
- {key: 'nvidia\.com/mig\.strategy', value: 'none|single|mixed'}
- {key: '(nvidia|amd)\.com/(gpu|mig-.*)\.(memory|count|replicas)', value: '\d+'}
- {key: '.*(kubernetes\.io|k8s\.io|kubeflow\.org|volcano\.sh)/.*-index', value: '\d{1,6}'}
- {key: 'kueue\.x-k8s\.io/.*(count|size|parallelism|seconds)', value: '\d{1,9}'}
- {key: '.*volcano\.sh/(task-priority|group-min-member)', value: '-?\d{1,10}'}
- {key: 'volcano\.sh/network-topology-(mode|source)', value: '(?i)hard|soft|label'}
- {key: 'volcano\.sh/preemptable', value: '[tT]'}
- {key: 'volcano\.sh/resource-strategy-scoring-type', value: '(Most|Least)Allocated'}
- {key: 'cluster-autoscaler\.kubernetes\.io/safe-to-evict', value: on-completion}
- {key: 'controller\.kubernetes\.io/pod-deletion-cost', value: '-?\d{1,10}'}
- {key: 'gpu-fraction(-num-devices)?|gpu-memory', value: '\d{0,9}\.?\d{1,9}'}
- {key: 'kai\.scheduler/(task-priority|batch-min-member|segment-size)', value: '-?\d{1,10}'}
- {key: 'kai\.scheduler/preemptibility', value: '(non-)?preemptible'}
- {key: 'hami\.io/webhook', value: ignore}
- {key: 'hami\.io/(node|gpu)-scheduler-policy', value: '([ ,]*(binpack|spread|mutex|numa|topology-aware))+'}
- {key: 'hami\.io/device-scoring-weights', value: '([ ,]*(slot|core|memory) ?= ?\d{1,9})+'}
- {key: 'nvidia\.com/(no)?use-gputype', value: '(?i)([ ,-]*(nvidia|tesla|geforce|rtx|sxm|pcie|nvl|[a-z]{0,2}\d{1,4}[a-z]{0,2}))+'}
- {key: 'nvidia\.com/numa-bind', value: '[tT]'}
- {key: '(nvidia\.com|volcano\.sh)/vgpu-mode', value: '(,?(hami-core|mig|mps))+'}
- {key: '.*/node-(nvidia|vgpu)-register', value: '.*[",](?P<public>mps)[":].*'}
- {key: 'command|args', value: '--(node|gpu)-scheduler-policy(=(,?(binpack|spread|mutex|numa|topology-aware))+)?'}
- {key: 'command|args', value: '(?P<public>--(scheduler-name|force-overwrite-default-scheduler|node-label-selector))(=.*)?'}
- {key: topologyPolicy, value: none}
- {key: pytorch, value: '--?(?P<public>wait-master-enabled)(=.*)?'}
- {key: driver, value: '(?P<public>net|network)([.-].*)?'}
- {key: type, value: 'channel|daemon|amdgpu(-partition)?'}
- {key: '.*compute-memory-partition|partitionProfile', value: '(?i)[sdtqc]px([_-]nps\d)?'}
- {key: servertype, value: 'Ascend\d{3}[A-Z]?\d?-\d{1,2}'}
- {key: architecture, value: 'Volta|Turing|Ampere|Ada Lovelace|Hopper|Blackwell'}
- {key: brand, value: Nvidia}

# Kept in a cluster in which a device has an attribute of that name.
attributes: model product profile type index architecture brand

# Kept, in any case of letters, in the messages of the scheduler, the quotas and the queues.
prose: >-
  a above access accommodate additional admission admitted affinity after all allocatable allocate allow allowed allows
  already an and another anti any are as assign assigned at attach available backoff be because been being bind blocked
  borrowing bound but by can cannot capability capacity claim claims class cluster clusterqueue cohort condition
  conflict considered constraint constraints container controller could couldn count create created creating current
  currently deactivated deadline deallocate deleted denied device devices didn disabled do does doesn domains dra due
  duplicate dynamicresources each eligible encountered enough equal error evaluation evicted exceed exceeded exceeds
  excluded exist existing failed fair feasible feature filter find first fit fits flavor flavors for forbidden found
  free from gang gated gates group had has have helpful host hypernode if immediate in inactive incoming inqueue
  insufficient invalid is it its job jobuid key label least less level limit limited limits local localqueue longer low
  many match matches matching max maximum may meet member min minavailable mincount minimum missing mode more must name
  namespace needed never new nil no node nodeaffinity nodeselector nominated non not number of on once one only open or
  origin out over overused pending per persistent persistentvolume persistentvolumeclaim pipelined placement plugin
  plugins pod podgroup podset podsets podsready pool pools port ports possibly predicated predicates preempted preemptee
  preemption preemptionpolicy preemptor prefilter previously priority processing queue quota reached ready reason
  rejected released remaining request requested requests required requires resource resourceclaim resourceclaimtemplate
  resources role rules running runtime s satisfied satisfy schedulable schedule scheduled scheduler scheduling selector
  set share should skip slice slices specified specify spread state still subrequests such suspended t taint taints task
  tasks terminating than that the to tolerate too topology total uid unable unavailable unbound unregistered unschedulable
  untolerated unused up usage used using value victims volume volumes wait waiting was were which with within without
  workload workloads would yet zone
  allocated allowable conditions cores gb gpus go maxnodepoolresources met nonpreemptibleoverquota overlimit
  podschedulingerrors preemptible queuedoesnotexist requirement single sub topped use while
