groups:
  - name: plainquery
    rules:
      - alert: PlainqueryFailing
        expr: sum(rate(plainquery_questions_total{origin="system"}[5m])) / sum(rate(plainquery_questions_total[5m])) > 0.02
        for: 5m
        annotations:
          summary: Over 2% of questions fail for a cause inside Plainquery. The logs have each query id.
      - alert: PlainqueryOutsideServiceDown
        expr: sum by (error) (rate(plainquery_questions_total{origin="outside"}[5m])) / scalar(sum(rate(plainquery_questions_total[5m]))) > 0.2
        for: 5m
        annotations:
          summary: "Over 20% of questions fail with {{ $labels.error }}. Run plainquery doctor."
      - alert: PlainquerySlow
        expr: histogram_quantile(0.5, sum by (le) (rate(plainquery_question_seconds_bucket[10m]))) > 30
        for: 10m
        annotations:
          summary: Half of the questions take over 30 seconds. The stage timings show where.
      - alert: PlainqueryFallingBehind
        expr: sum by (topic) ({__name__=~"kafka_consumer_fetch_manager_records_lag|plainquery_in_hand"}) > 500
        for: 5m
        annotations:
          summary: "Records wait on {{ $labels.topic }}. Add replicas of the service that reads it."
      - alert: PlainqueryDeadLetters
        expr: sum(increase(plainquery_dead_letters_total[15m])) > 0
        annotations:
          summary: A record could not be handled and lies on the topic dead-letters.
