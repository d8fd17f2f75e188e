<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.render</artifactId>

  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.apache.pdfbox</groupId><artifactId>fontbox</artifactId><version>3.0.8</version></dependency>
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>4.4.1</version></dependency>
    <!-- Only the source of one font, which bnd.bnd copies into the jar. -->
    <dependency>
      <groupId>com.github.librepdf</groupId><artifactId>openpdf-fonts-extra</artifactId><version>3.0.5</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
