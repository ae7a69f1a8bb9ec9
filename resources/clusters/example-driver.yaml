# The make-believe GPUs of the Kubernetes project's example DRA driver.
apiVersion: stowage/v1
kind: NodePool
metadata: {name: worker}
spec:
  replicas: 4
  template:
    node: {status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}}
    resourceSlices:
    - driver: gpu.example.com
      devices:
      - name: gpu-0
        attributes: {index: {int: 0}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-1
        attributes: {index: {int: 1}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-2
        attributes: {index: {int: 2}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-3
        attributes: {index: {int: 3}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-4
        attributes: {index: {int: 4}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-5
        attributes: {index: {int: 5}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-6
        attributes: {index: {int: 6}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
      - name: gpu-7
        attributes: {index: {int: 7}, model: {string: LATEST-GPU-MODEL}, driverVersion: {version: 1.0.0}}
        capacity: {memory: {value: 80Gi}, compute: {value: 100}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
