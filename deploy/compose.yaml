# The five services with Kafka, Redis and PostgreSQL. Build the images and run ./make-secrets first.
name: plainquery

x-secrets:
  - &stores kubernetes/overlays/trial/secrets/stores.env
  - &sealing kubernetes/overlays/trial/secrets/sealing.env
  - &model kubernetes/overlays/trial/secrets/model.env

x-service: &service
  restart: unless-stopped
  read_only: true
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 45s
  environment:
    PLAINQUERY_KAFKA_URL: kafka:9092
    JDK_JAVA_OPTIONS: -Xmx1g -XX:+ExitOnOutOfMemoryError
    XDG_CACHE_HOME: /tmp/cache
  depends_on:
    kafka: {condition: service_healthy}
    redis: {condition: service_started}
    postgres: {condition: service_healthy}

services:
  gateway-service:
    <<: *service
    image: plainquery/plainquery-gateway-service:0.1.0
    env_file: [*stores, *sealing, kubernetes/overlays/trial/secrets/sign-in.env]
    ports: ["127.0.0.1:8080:8080"]
  intent-service:
    <<: *service
    image: plainquery/plainquery-intent-service:0.1.0
    env_file: [*stores, *model]
  sqlgen-service:
    <<: *service
    image: plainquery/plainquery-sqlgen-service:0.1.0
    env_file: [*stores, *model]
  executor-service:
    <<: *service
    image: plainquery/plainquery-executor-service:0.1.0
    env_file: [*stores, *sealing, *model]
  learning-service:
    <<: *service
    image: plainquery/plainquery-learning-service:0.1.0
    env_file: [*stores]

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    env_file: [kubernetes/overlays/trial/kafka.env]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      interval: 10s
      retries: 12
  redis:
    image: redis:7.2
    restart: unless-stopped
    env_file: [kubernetes/overlays/trial/secrets/redis.env]
    command: [sh, -c, 'exec docker-entrypoint.sh --appendonly yes --maxmemory 1gb --maxmemory-policy volatile-ttl --requirepass "$$REDIS_PASSWORD"']
    volumes: ["redis:/data"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    env_file: [kubernetes/overlays/trial/secrets/postgres.env]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, postgres]
      interval: 5s
      retries: 24

volumes:
  kafka:
  redis:
  postgres:
