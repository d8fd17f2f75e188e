<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.benchmarks</artifactId>

  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.cli</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.tests</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version><scope>provided</scope></dependency>
  </dependencies>
</project>
