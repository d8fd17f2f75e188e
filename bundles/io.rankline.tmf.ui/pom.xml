<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>io.rankline.eclipse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/io.rankline.eclipse</relativePath>
  </parent>
  <artifactId>io.rankline.tmf.ui</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <plugins>
      <!-- The help pages and the example go into the jar as they stand in the project. -->
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>tycho-packaging-plugin</artifactId>
        <configuration>
          <additionalFileSets>
            <fileSet>
              <directory>${maven.multiModuleProjectDirectory}</directory>
              <includes>
                <include>docs/*.md</include>
                <include>examples/heat/eztrace_log*</include>
                <include>examples/heat/eztrace_log/*</include>
              </includes>
            </fileSet>
          </additionalFileSets>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
