<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>io.rankline.eclipse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../io.rankline.eclipse</relativePath>
  </parent>
  <artifactId>io.rankline.site</artifactId>
  <packaging>eclipse-repository</packaging>
</project>
