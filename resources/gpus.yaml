# What counts as a GPU. By rule, so does the resource VENDOR/gpu, a variant of it (gpu.shared, gpu-a100, mig-1g.10gb),
# and every device of a DRA driver with "gpu" in its name. A `pattern` must match a whole name, and redaction keeps it.
resources: [google.com/tpu, gpu.intel.com/i915, gpu.intel.com/xe, habana.ai/gaudi, aws.amazon.com/neuron,
            aws.amazon.com/neurondevice, nvidia.com/pgpu, amd.com/gpu_pf, amd.com/gpu_vf]
drivers: [tpu.google.com, mig.nvidia.com, neuron.aws.com]
# A variant with one of these in its name measures GPUs instead of counting them: gpu-memory, gpu-core.
measures: [mem, core, count, ratio, percent, milli]
# These give all the chips of a host one uuid.
driversWithHostIds: [tpu.google.com]

# The first that matches counts. `as` is what one unit is: Whole, None, or a part that the section of that name sizes.
# The first group is the product, and the others are for that section.
rules:
- {as: AMD, pattern: 'amd\.com/()([sdtqc]px_nps\d)'}
- {as: Neuron, pattern: 'aws\.amazon\.com/()neuroncore'}
- {as: Whole, pattern: 'huawei\.com/(Ascend\d{3}[A-Z]?\d?(?:-V|-VPro|-IPro)?)'}
- {as: Ascend, pattern: 'huawei\.com/(Ascend\d{3}[A-Z]?\d?)-((\d{1,2})c(?:\.\d{1,2}(?:cpu|g)|\.n?dvpp)*)'}
- {as: Ascend, pattern: 'huawei\.com/()npu-core'}
# KubeVirt's and Kata's plugins name a resource after its vGPU type, or after its entry in the PCI database.
- {as: vGPU, pattern: 'nvidia\.com/((?:GRID|NVIDIA)_\w{1,40})-((?:([1-7])-)?(\d{1,3})[ABCQ](ME|MEALL|NOME|GFX)?)'}
- {as: None, pattern: 'nvidia\.com/(?:G[A-Z]|TU|AD)\d{2,3}\w*(?i:nvswitch|audio|usb)\w*'}
- {as: Whole, pattern: 'nvidia\.com/(?:G[AHBKMPV]|TU|AD)\d{2,3}[A-Z]{0,3}_(\w{1,60})'}
# Under KubeVirt's own permittedHostDevices the name is the owner's choice, and mostly the product's.
- as: Whole
  pattern: 'nvidia\.com/((?i:(?:nvidia_|tesla_)?(?:[abhlptv]|g[bh])\d{1,3}s?(?:[_-](?:sxm\d?|pcie|nvl|\d{2,3}gb))*))'
# The resources that match one of these are names for the same chips.
sameChips:
- 'aws\.amazon\.com/neuron.*'
- 'huawei\.com/(npu-core|Ascend\d{3}[A-Z]?\d?)'

AMD:
  # Under the plugin's single naming these count partitions, and a label says which.
  resources: [amd.com/gpu, amd.com/gpu_vf]
  modeLabels: [amd.com/gpu.compute-memory-partition, amd.com/compute-memory-partition]
  productLabels: [amd.com/gpu.product-name, beta.amd.com/gpu.product-name]
  partitions: {spx: 1, dpx: 2, tpx: 3, qpx: 4, cpx: 8}
  # CPX makes one of each compute die, and these have fewer.
  dies: {MI300A: 6, MI308X: 4}

Neuron:
  # By the start of the instance type. `cores` are logical ones, as they are by default. A node that offers more than
  # its `chips` would have is set to one for each physical core.
  generations:
  - {type: inf1, product: Inferentia, cores: 4}
  - {type: inf2, product: Inferentia2, cores: 2}
  - {type: trn1, product: Trainium, cores: 2}
  - {type: trn2.3xlarge, product: Trainium2, cores: 4, physicalCores: 8, chips: 1}
  - {type: trn2, product: Trainium2, cores: 4, physicalCores: 8, chips: 16}
  - {type: trn3, product: Trainium3, cores: 4, physicalCores: 8, chips: 16}
  usualCores: 2

Ascend:
  # The plugin sets it to the product and its AI cores: Ascend310P-8.
  label: servertype
  cores: {Ascend910: 32, Ascend310P: 8}
  # A 910B is offered as Ascend910 too. The sizes of its vNPUs tell how many cores it has.
  coresBySize: {3: 24, 6: 24, 12: 24, 5: 20, 10: 20}
  usualCores: 8

vGPU:
  # A type is named after its board and its gigabytes: A10-12Q.
  gigabytes: {A2: 16, A10: 24, A16: 16, A30: 24, A40: 48, A100: 40, A100X: 40, A100D: 80, A100DX: 80, A800: 40,
              A800D: 80, A800DX: 80, B200X: 180, B300X: 269, DC: 96, GB200: 189, GH200: 96, GH200L: 144, H20: 96,
              H20X: 141, H100: 80, H100L: 94, H100XL: 94, H100XM: 80, H100XS: 64, H200: 141, H200X: 141, H800: 80,
              H800L: 94, H800XM: 80, L2: 24, L4: 24, L20: 48, L40: 48, L40S: 48, RTX6000P: 24, RTX8000P: 48,
              RTXA5000: 24, RTXA5500: 24, RTXA6000: 48, T4: 16, V100: 16, V100L: 16, V100X: 16, V100D: 32, V100DX: 32,
              V100S: 32}
  # These put several vGPUs on one MIG partition.
  slicedWithinMig: [DC]
  mostOnOneGpu: 32

# Plugins under which a pod asks for some of a card's memory. `count` is of shares, or with no `usualShares` of cards.
sharing:
- count: volcano.sh/vgpu-number
  memory: volcano.sh/vgpu-memory
  percentage: volcano.sh/vgpu-memory-percentage
  cores: volcano.sh/vgpu-cores
  usualShares: 10
  cardsAnnotation: volcano.sh/node-vgpu-register
  heldAnnotation: volcano.sh/vgpu-ids-new
- count: volcano.sh/gpu-number
  memory: volcano.sh/gpu-memory
  heldAnnotation: volcano.sh/gpu-index
# Its `count` is the plain plugin's too, so only a node with its annotation has such cards.
- count: nvidia.com/gpu
  memory: nvidia.com/gpumem
  percentage: nvidia.com/gpumem-percentage
  cores: nvidia.com/gpucores
  usualShares: 10
  cardsAnnotation: hami.io/node-nvidia-register
  heldAnnotation: hami.io/vgpu-devices-allocated
  isHami: true

# Any other resource or driver with one of these words in it gets a notice, unless it has a measure's too.
suspects: [gpu, gpus, vgpu, pgpu, tpu, npu, vnpu, xpu, hpu, ipu, lpu, ppu, vpu, mlu, dcu, gcu, aiu, fpga, accel,
           accelerator, accelerators, ascend, neuron, gaudi, trainium, inferentia]
