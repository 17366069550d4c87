apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml, intent.yaml, sqlgen.yaml, executor.yaml, learning.yaml, ingress.yaml, network-policies.yaml]
patches:
  - path: every-service.yaml
    target: {kind: Deployment}
configMapGenerator:
  - name: plainquery-settings
    literals:
      - JDK_JAVA_OPTIONS=-XX:MaxRAMPercentage=65 -XX:+ExitOnOutOfMemoryError
      - XDG_CACHE_HOME=/tmp/cache
images:
  - {name: plainquery/plainquery-gateway-service, newTag: 0.1.0}
  - {name: plainquery/plainquery-intent-service, newTag: 0.1.0}
  - {name: plainquery/plainquery-sqlgen-service, newTag: 0.1.0}
  - {name: plainquery/plainquery-executor-service, newTag: 0.1.0}
  - {name: plainquery/plainquery-learning-service, newTag: 0.1.0}
