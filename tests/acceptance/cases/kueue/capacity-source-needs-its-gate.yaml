# Kueue does not start with a source whose feature gate is off.
# refuse: capacity: needs the feature gate KueueDRAIntegrationConsumableCapacity
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
featureGates: {KueueDRAIntegrationConsumableCapacity: false}
resources:
  deviceClassMappings:
  - name: gpu.memory
    deviceClassNames: [gpu.example.com]
    sources:
    - capacity:
        name: memory
        driver: gpu.nvidia.com
        deviceSelector: {cel: {expression: 'device.driver == "gpu.nvidia.com"'}}
