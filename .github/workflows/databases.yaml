name: Databases

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  suites:
    name: MariaDB and SQL Server
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    services:
      mariadb:
        image: mariadb:10.11
        env:
          MARIADB_ROOT_PASSWORD: test-server-password
        ports: ["3306:3306"]
        options: --health-cmd "healthcheck.sh --connect --innodb_initialized" --health-interval 5s --health-retries 20
    env:
      PLAINQUERY_TEST_MYSQL_URL: mysql://root:test-server-password@127.0.0.1:3306
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
          cache: maven
      # Without Docker the SQL Server suites would be skipped, and the job would pass.
      - run: docker info
      - run: >-
          ./mvnw --batch-mode --fail-at-end test --also-make --projects libraries/sql,sqlgen-service,executor-service
          -Dtest='Mysql*Test,SqlServer*Test' -Dsurefire.failIfNoSpecifiedTests=false
