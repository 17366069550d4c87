# For a trial: one Kafka, Redis and PostgreSQL each, inside the namespace, with no TLS. Kafka has no password, and
# relies on the network policy. Run deploy/make-secrets first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: plainquery
resources: [../../base, kafka.yaml, redis.yaml, postgres.yaml, network-policy.yaml]
configMapGenerator:
  - name: plainquery-settings
    behavior: merge
    literals: [PLAINQUERY_KAFKA_URL=kafka:9092]
  - name: kafka-settings
    envs: [kafka.env]
secretGenerator:
  - {name: plainquery-stores, envs: [secrets/stores.env]}
  - {name: plainquery-sealing, envs: [secrets/sealing.env]}
  - {name: plainquery-sign-in, envs: [secrets/sign-in.env]}
  - {name: plainquery-model, envs: [secrets/model.env]}
  - {name: postgres, envs: [secrets/postgres.env]}
  - {name: redis, envs: [secrets/redis.env]}
