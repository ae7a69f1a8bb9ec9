# What a cluster's health agents write, and what it means. Each list is of words with spaces between them.
# A fault is of a GPU, of the Network, or of the Node otherwise. Under Maintenance a node is being worked on, or about to go.

conditions:
- agent: kubelet
  faultWhenTrue: {Node: MemoryPressure DiskPressure PIDPressure, Network: NetworkUnavailable}
- agent: node-problem-detector
  faultWhenTrue:
    Node: >-
      KernelDeadlock XfsShutdown CperHardwareErrorFatal ReadonlyFilesystem CorruptDockerOverlay2 FrequentKubeletRestart
      FrequentDockerRestart FrequentContainerdRestart FrequentUnregisterNetDevice KubeletUnhealthy
      ContainerRuntimeUnhealthy KubeProxyUnhealthy NTPProblem DiskBadBlock
- agent: EKS
  faultWhenFalse:
    GPU: AcceleratedHardwareReady
    Network: NetworkingReady
    Node: KernelReady ContainerRuntimeReady StorageReady
- agent: GKE
  faultWhenTrue:
    GPU: XidCriticalError GPUUnhealthy
    Node: ReadOnlyRootFileSystem ResourceExhausted StoragePressureRootFileSystem GcfsdUnhealthy GcfsSnapshotterUnhealthy
  harmless: SysctlChanged Swap
- agent: AKS
  faultWhenTrue:
    GPU: GPUMissing XIDErrors GPUXIDErrors NVLinkStatusInactive UnhealthyNvidiaDevicePlugin
    Network: IBLinkFlapping
    Node: FilesystemCorruptionProblem KubeletProblem ContainerRuntimeProblem GPUClockThrottling
    Maintenance: VMEventScheduled FreezeScheduled RebootScheduled RedeployScheduled PreemptScheduled TerminateScheduled
- agent: NVSentinel
  faultWhenTrue:
    GPU: >-
      GpuMemWatch GpuThermalWatch GpuPcieWatch GpuPowerWatch GpuInforomWatch GpuSmWatch GpuNvlinkWatch GpuMcuWatch
      GpuPmuWatch GpuDriverWatch SysLogsXIDError SysLogsSXIDError SysLogsGPUFallenOff NVSwitchFatalError NVSwitchDown
    Network: InfiniBandStateCheck EthernetStateCheck SysLogsNICDriverError
    Node: GpuCpusetWatch DCGMError
  harmless: NVSwitchNonFatalError
- agent: OKE
  faultWhenTrue:
    GPU: GpuCount GpuEcc GpuRowRemap GpuBus GpuPcie GpuFabricMgr GpuBadPages GpuXid GpuImex NvlinkSpeed DcgmiHealth
    Network: RdmaLink RdmaLinkFlapping RdmaWpaAuth RdmaRttcc
- agent: k3s
  harmless: EtcdIsVoter

# A condition or a taint that is not listed is judged by what its name holds, in any case.
words:
  trouble: error fault fail problem unhealthy missing degraded flapping fallen xid  # a fault when True
  well: healthy ready                                                               # a fault when False
  GPU: gpu xid nvlink nvswitch accelerat
  Network: infiniband rdma network nccl
  Maintenance: maintenance quarantine
innocent: default already failover failure-domain fault-domain faultdomain fault-tolerant notready

# Of nodes and of devices. One counts only if it keeps pods away.
taints:
  GPU: gpu.nvidia.com/xid gpu.nvidia.com/gpu-lost amd-gpu-unhealthy aiinfra/gpu-healthcheck
  Network: aiinfra/nccl-healthcheck aiinfra/neper-healthcheck
  Node: aiinfra/tinymax-healthcheck
  Maintenance: >-
    sagemaker.amazonaws.com/node-health-status cloud.google.com/impending-node-termination amd-dcm
    aws-node-termination-handler/spot-itn aws-node-termination-handler/asg-lifecycle-termination
    aws-node-termination-handler/scheduled-maintenance aws-node-termination-handler/rebalance-recommendation

# `well` is what a repair leaves; without it the label goes.
labels:
- {key: sagemaker.amazonaws.com/node-health-status, fault: Node, well: Schedulable,
   values: UnschedulablePendingReplacement UnschedulablePendingReboot}
- {key: sagemaker.amazonaws.com/deep-health-check-status, fault: Node, well: Passed, values: Failed}
- {key: cloud.google.com/health-check-status, fault: GPU, values: failure fatal Failure Fatal}
- {key: dgxc.nvidia.com/nvsentinel-state, fault: Node,
   values: quarantined draining drain-succeeded drain-failed remediating remediation-failed}
- {key: nvidia.com/gpu-driver-upgrade-state, fault: GPU, well: upgrade-done, values: upgrade-failed}
- {key: nvidia.com/gpu-driver-upgrade-state, fault: Maintenance,
   values: cordon-required wait-for-jobs-required pod-deletion-required drain-required pod-restart-required validation-required}
- {key: nvidia.com/mig.config.state, fault: Node, well: success, values: failed}

# A container that waits for one of these will not start by itself.
containersInTrouble: >-
  CrashLoopBackOff ImagePullBackOff ErrImagePull ErrImageNeverPull InvalidImageName ImageInspectError
  RegistryUnavailable SignatureValidationFailed CreateContainerConfigError CreateContainerError RunContainerError
  PreCreateHookError PreStartHookError PostStartHookError
# Other states and endings of a container. The first is trouble after an hour.
containerStates: ContainerCreating PodInitializing Error OOMKilled StartError ContainerCannotRun Completed

# A node with one of these, and not as `false` or `0`, has GPUs whether or not it offers them.
gpuLabels: >-
  nvidia.com/gpu.present nvidia.com/gpu.product feature.node.kubernetes.io/pci-10de.present
  feature.node.kubernetes.io/pci-0302_10de.present feature.node.kubernetes.io/amd-gpu cloud.google.com/gke-accelerator
  k8s.amazonaws.com/accelerator karpenter.k8s.aws/instance-gpu-count kubernetes.azure.com/accelerator
# The first that a node has counts. Parts with `+` between them are joined by dots.
driverVersionLabels: >-
  nvidia.com/cuda.driver-version.full nvidia.com/cuda.driver.major+nvidia.com/cuda.driver.minor+nvidia.com/cuda.driver.rev
  amd.com/gpu.driver-version beta.amd.com/gpu.driver-version
# A plugin's resource counts NICs if one of these is a word of its name.
nicWords: efa rdma roce ib infiniband mlnx mlnxnics sriov hostdev nic nics hca
# A pod whose name or image holds one of these makes a node's GPUs usable.
gpuSoftware: device-plugin gpu-plugin nvidia-driver driver-installer container-toolkit dra-driver

# The Events that a snapshot keeps. A kubelet's `OutOf...` counts too.
events: >-
  FailedScheduling Preempted UnexpectedAdmissionError TopologyAffinityError FailedCreate
  TriggeredScaleUp NotTriggerScaleUp ScaleDown ScaleDownFailed ScaleDownEmpty ScaledUpGroup FailedToScaleUpGroup
  ScaleUpTimedOut MaxNodesTotalReached
  Nominated NoCompatibleInstanceTypes InsufficientCapacityError DisruptionBlocked Unconsolidatable FailedDraining
  Pending Unschedulable Evict FilteringFailed
