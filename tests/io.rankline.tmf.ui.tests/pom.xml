<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>io.rankline.eclipse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/io.rankline.eclipse</relativePath>
  </parent>
  <artifactId>io.rankline.tmf.ui.tests</artifactId>
  <packaging>eclipse-test-plugin</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>target-platform-configuration</artifactId>
        <configuration>
          <dependency-resolution>
            <extraRequirements>
              <requirement><type>eclipse-feature</type><id>io.rankline.runtime</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-plugin</type><id>io.rankline.standalone</id><versionRange>0.0.0</versionRange></requirement>
            </extraRequirements>
          </dependency-resolution>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>tycho-surefire-plugin</artifactId>
        <configuration>
          <useUIHarness>true</useUIHarness>
          <useUIThread>true</useUIThread>
          <product>io.rankline.standalone.product</product>
          <application>org.eclipse.tracecompass.rcp.ui.application</application>
          <environmentVariables><RANKLINE_SSH>${project.build.directory}/ssh</RANKLINE_SSH></environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
