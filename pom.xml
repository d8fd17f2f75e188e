<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.rankline</groupId>
  <artifactId>rankline</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Rankline</name>
  <description>A trace analyser for MPI, OpenMP and GPU runs</description>

  <licenses>
    <license><name>EPL-2.0</name></license>
  </licenses>

  <modules>
    <module>bundles/io.rankline.model</module>
    <module>bundles/io.rankline.formats</module>
    <module>bundles/io.rankline.store</module>
    <module>bundles/io.rankline.analysis</module>
    <module>bundles/io.rankline.render</module>
    <module>bundles/io.rankline.cli</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId><version>8.5.18</version></dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-clean-plugin</artifactId><version>3.4.0</version></plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>
          <!-- Linking each concatenation at run time would slow every start of the command line. -->
          <configuration><compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs></configuration>
        </plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.3</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>plain-bundle</id>
      <activation><file><exists>bnd.bnd</exists></file></activation>
      <dependencies>
        <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version><scope>provided</scope></dependency>
        <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId><version>7.1.0</version>
            <executions><execution><goals><goal>bnd-process</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <archive><manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile></archive>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
