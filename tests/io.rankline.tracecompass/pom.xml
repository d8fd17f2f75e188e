<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>io.rankline.eclipse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/io.rankline.eclipse</relativePath>
  </parent>
  <artifactId>io.rankline.tracecompass</artifactId>
  <packaging>eclipse-repository</packaging>
  <description>Trace Compass without Rankline, for the tests to install it into</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>tycho-p2-repository-plugin</artifactId><version>${tycho.version}</version>
        <configuration>
          <includeAllDependencies>true</includeAllDependencies>
          <skipArchive>true</skipArchive>
          <xzCompress>false</xzCompress>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>tycho-p2-director-plugin</artifactId><version>${tycho.version}</version>
        <executions><execution><goals><goal>materialize-products</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
