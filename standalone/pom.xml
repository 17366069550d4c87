<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.plainquery</groupId>
    <artifactId>plainquery</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>plainquery-standalone</artifactId>
  <description>The five services in one JVM, with embedded servers and the demo.</description>

  <properties>
    <!-- For the image. /var/tmp is the base image's one lasting folder that any user may write to. -->
    <quarkus.container-image.name>plainquery</quarkus.container-image.name>
    <quarkus.jib.environment-variables.PLAINQUERY_HOME>/var/tmp/plainquery</quarkus.jib.environment-variables.PLAINQUERY_HOME>
    <quarkus.jib.environment-variables.XDG_CACHE_HOME>/var/tmp/cache</quarkus.jib.environment-variables.XDG_CACHE_HOME>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-gateway-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-intent-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-sqlgen-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-executor-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-learning-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.plainquery</groupId>
      <artifactId>plainquery-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
        <configuration>
          <skip>false</skip>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
