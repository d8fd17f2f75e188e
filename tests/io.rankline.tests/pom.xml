<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.tests</artifactId>
  <description>Tests across the core bundles, and the trace writers that they share with the benchmarks</description>

  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.cli</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version><scope>provided</scope></dependency>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- Java takes the encoding of file names from the locale, and tests put accents in them. -->
        <configuration><environmentVariables><LC_ALL>C.UTF-8</LC_ALL></environmentVariables></configuration>
      </plugin>
    </plugins>
  </build>
</project>
