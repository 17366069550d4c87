# On your own Kafka, Redis and PostgreSQL, with TLS and SASL. docs/deployment.md lists the secrets to create first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: plainquery
resources: [../../base]
components: [../../components/autoscaling]
configMapGenerator:
  - name: plainquery-settings
    behavior: merge
    literals:
      - PLAINQUERY_KAFKA_URL=kafka.example.com:9093
      - KAFKA_SECURITY_PROTOCOL=SASL_SSL
      - KAFKA_SASL_MECHANISM=SCRAM-SHA-512
