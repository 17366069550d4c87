# Scales generation and execution separately, each on the lag of its own topics. Needs KEDA in the cluster.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [authentication.yaml, sqlgen.yaml, executor.yaml]
