# What counts as a GPU. By rule, so does the resource VENDOR/gpu, a variant of it (gpu.shared, gpu-a100, mig-1g.10gb),
# and every device of a DRA driver with "gpu" in its name.
resources: [google.com/tpu, gpu.intel.com/i915, gpu.intel.com/xe, habana.ai/gaudi, aws.amazon.com/neuron]
drivers: [tpu.google.com, mig.nvidia.com]
# A variant with one of these in its name measures GPUs instead of counting them: gpu-memory, gpu-core.
measures: [mem, core, count, ratio, percent, milli]
