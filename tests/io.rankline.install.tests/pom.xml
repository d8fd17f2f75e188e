<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.install.tests</artifactId>

  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.render</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
    <!-- These two only order the reactor. -->
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.site</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope></dependency>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.tracecompass</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope></dependency>
  </dependencies>
</project>
