# Lag counts the questions in hand as well as those waiting, so each threshold is half of what a replica takes at once.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: sqlgen-service
spec:
  scaleTargetRef: {name: sqlgen-service}
  minReplicaCount: 2
  # Replicas beyond the topics' partitions would sit idle.
  maxReplicaCount: 12
  pollingInterval: 10
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: PLAINQUERY_KAFKA_URL
        consumerGroup: sqlgen
        topic: intent-classified
        offsetResetPolicy: earliest
        lagThreshold: "32"
      authenticationRef: {name: plainquery-kafka}
    - type: kafka
      metadata:
        bootstrapServersFromEnv: PLAINQUERY_KAFKA_URL
        consumerGroup: sqlgen
        topic: execution-failed
        offsetResetPolicy: earliest
        lagThreshold: "32"
      authenticationRef: {name: plainquery-kafka}
