apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: executor-service
spec:
  scaleTargetRef: {name: executor-service}
  minReplicaCount: 2
  # Replicas beyond the topics' partitions would sit idle.
  maxReplicaCount: 12
  pollingInterval: 10
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: PLAINQUERY_KAFKA_URL
        consumerGroup: executor
        topic: sql-generated
        offsetResetPolicy: earliest
        lagThreshold: "8"
      authenticationRef: {name: plainquery-kafka}
