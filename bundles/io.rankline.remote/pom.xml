<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.remote</artifactId>

  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId></dependency>
    <dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId></dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId><artifactId>org.eclipse.lsp4j.jsonrpc</artifactId><version>1.0.0</version>
      <!-- It asks for a range of versions, which no offline build can resolve. -->
      <exclusions><exclusion><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
