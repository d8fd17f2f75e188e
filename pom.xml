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
    <module>bundles/io.rankline.remote</module>
    <module>bundles/io.rankline.cli</module>
    <module>tests/io.rankline.tests</module>
    <module>tests/io.rankline.benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Maven's default is one fixed date. Every build would have the same version, and none would install over another. -->
    <project.build.outputTimestamp/>
    <maven.compiler.release>25</maven.compiler.release>
    <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
    <checks.folder>${maven.multiModuleProjectDirectory}/releng/checks</checks.folder>
    <api.files>none</api.files>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>it.unimi.dsi</groupId><artifactId>fastutil-core</artifactId><version>8.5.19</version></dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>2.15.0</version>
        <exclusions><exclusion><groupId>com.google.errorprone</groupId><artifactId>*</artifactId></exclusion></exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-clean-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
          <!-- Linking each concatenation at run time would slow every start of the command line. -->
          <configuration><compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs></configuration>
        </plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.7.0</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.2.0</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId><version>3.8.0</version>
        <inherited>false</inherited>
        <configuration>
          <rules>
            <requireJavaVersion><version>${maven.compiler.release}</version></requireJavaVersion>
            <requireMavenVersion><version>3.10</version></requireMavenVersion>
          </rules>
        </configuration>
        <executions><execution><goals><goal>enforce</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>plain-bundle</id>
      <activation><file><exists>bnd.bnd</exists></file></activation>
      <dependencies>
        <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version><scope>provided</scope></dependency>
        <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>biz.aQute.bnd</groupId><artifactId>bnd-maven-plugin</artifactId><version>7.5.0</version>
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

    <!-- Jars of sources and Javadoc. A bundle names its public packages in api.files. -->
    <profile>
      <id>library</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId><version>3.5.0</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId><version>3.12.0</version>
            <configuration>
              <sourceFileIncludes><files>${api.files}</files></sourceFileIncludes>
              <!-- Checkstyle asks for the comments; "missing" would also ask for a tag on each parameter. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            </configuration>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The plug-ins, update site and product. They need Trace Compass: see releng/mvn. -->
    <profile>
      <id>eclipse</id>
      <modules><module>releng/io.rankline.eclipse</module></modules>
    </profile>

    <profile>
      <id>checks</id>
      <activation><property><name>checks</name></property></activation>
      <build>
        <plugins>
          <!-- The formatter and the linter read the whole tree once, from the root. -->
          <plugin>
            <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.12.0</version>
            <inherited>false</inherited>
            <configuration>
              <!-- Outside target/, so that a clean build does not format every file again. -->
              <upToDateChecking><enabled>true</enabled><indexFile>${project.basedir}/.cache/spotless-index</indexFile></upToDateChecking>
              <java>
                <includes>
                  <include>bundles/*/src/**/*.java</include>
                  <include>tests/*/src/**/*.java</include>
                  <include>releng/target-platform/*.java</include>
                </includes>
                <googleJavaFormat><version>2.0.0</version></googleJavaFormat>
              </java>
            </configuration>
            <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId><version>3.6.0</version>
            <inherited>false</inherited>
            <dependencies>
              <dependency><groupId>com.puppycrawl.tools</groupId><artifactId>checkstyle</artifactId><version>14.6.0</version></dependency>
            </dependencies>
            <configuration>
              <configLocation>${checks.folder}/checkstyle.xml</configLocation>
              <sourceDirectories><folder>bundles</folder><folder>tests</folder><folder>releng</folder></sourceDirectories>
              <excludes>**/target/**</excludes>
            </configuration>
            <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <groupId>de.thetaphi</groupId><artifactId>forbiddenapis</artifactId><version>3.11</version>
            <configuration>
              <targetVersion>${maven.compiler.release}</targetVersion>
              <bundledSignatures>
                <signatures>jdk-unsafe</signatures>
                <signatures>jdk-deprecated</signatures>
                <signatures>jdk-non-portable</signatures>
              </bundledSignatures>
            </configuration>
            <executions><execution><goals><goal>check</goal><goal>testCheck</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Named one by one, so that a newer JDK's new warnings do not fail the build. -->
                    <arg>-Xlint:cast,deprecation,dep-ann,divzero,empty,fallthrough,finally,overloads,overrides,rawtypes,removal,static,text-blocks,try,unchecked,varargs</arg>
                    <arg>-Werror</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -XepDisableAllWarnings -XepExcludedPaths:.*/target/.* -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.rankline -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                  <annotationProcessorPaths combine.children="append">
                    <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.54.0</version></path>
                    <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
