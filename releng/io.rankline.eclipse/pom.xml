<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rankline</groupId>
    <artifactId>rankline</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>io.rankline.eclipse</artifactId>
  <packaging>pom</packaging>
  <description>The parent of everything that Tycho builds</description>

  <modules>
    <module>../../bundles/io.rankline.tmf.core</module>
    <module>../../bundles/io.rankline.tmf.ui</module>
    <module>../../bundles/io.rankline.standalone</module>
    <module>../../features/io.rankline.feature</module>
    <module>../../features/io.rankline.runtime</module>
    <module>../../tests/io.rankline.tmf.core.tests</module>
    <module>../../tests/io.rankline.tmf.ui.tests</module>
    <module>../io.rankline.site</module>
    <module>../io.rankline.product</module>
    <module>../../tests/io.rankline.tracecompass</module>
    <module>../../tests/io.rankline.install.tests</module>
  </modules>

  <properties>
    <tycho.version>5.0.2</tycho.version>
    <target.file>.cache/debian/debian.target</target.file>
    <!-- Only what this build makes may reach the tests and the product. -->
    <tycho.localArtifacts>ignore</tycho.localArtifacts>
    <!-- With -Dtest, most plug-ins have no test to run. -->
    <tests.required>false</tests.required>
    <!-- The benchmark sets these two. -->
    <workbench.patience>600</workbench.patience>
    <workbench.cache>${project.build.directory}/cache</workbench.cache>
  </properties>

  <!-- Orders the reactor, and hands Tycho the core bundles with their libraries. -->
  <dependencies>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.render</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.rankline</groupId><artifactId>io.rankline.remote</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.commonmark</groupId><artifactId>commonmark-ext-gfm-tables</artifactId><version>0.33.0</version></dependency>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>tycho-maven-plugin</artifactId><version>${tycho.version}</version>
        <extensions>true</extensions>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId><artifactId>target-platform-configuration</artifactId><version>${tycho.version}</version>
        <configuration>
          <executionEnvironment>JavaSE-25</executionEnvironment>
          <pomDependencies>wrapAsBundle</pomDependencies>
          <target><file>${maven.multiModuleProjectDirectory}/${target.file}</file></target>
        </configuration>
      </plugin>
    </plugins>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.eclipse.tycho</groupId><artifactId>tycho-compiler-plugin</artifactId><version>${tycho.version}</version>
          <configuration>
            <!-- Otherwise a missing Import-Package compiles, and fails at run time. -->
            <pomOnlyDependencies>ignore</pomOnlyDependencies>
            <!-- Some @SuppressWarnings are meant for javac. -->
            <compilerArgs><arg>-warn:-warningToken</arg></compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <groupId>org.eclipse.tycho</groupId><artifactId>tycho-packaging-plugin</artifactId><version>${tycho.version}</version>
          <configuration><skipPomGeneration>true</skipPomGeneration></configuration>
        </plugin>
        <plugin>
          <groupId>org.eclipse.tycho</groupId><artifactId>tycho-surefire-plugin</artifactId><version>${tycho.version}</version>
          <configuration>
            <argLine>"@${maven.multiModuleProjectDirectory}/releng/workbench.options"</argLine>
            <failIfNoTests>${tests.required}</failIfNoTests>
            <forkedProcessTimeoutInSeconds>${workbench.patience}</forkedProcessTimeoutInSeconds>
            <environmentVariables>
              <RANKLINE_CACHE>${workbench.cache}</RANKLINE_CACHE>
              <RANKLINE_CONFIG>${project.build.directory}/config</RANKLINE_CONFIG>
            </environmentVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>whole-suite</id>
      <activation><property><name>!test</name></property></activation>
      <properties><tests.required>true</tests.required></properties>
    </profile>

    <profile>
      <id>all-platforms</id>
      <activation><property><name>all-platforms</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.eclipse.tycho</groupId><artifactId>target-platform-configuration</artifactId>
            <configuration>
              <environments>
                <environment><os>linux</os><ws>gtk</ws><arch>x86_64</arch></environment>
                <environment><os>linux</os><ws>gtk</ws><arch>aarch64</arch></environment>
                <environment><os>macosx</os><ws>cocoa</ws><arch>x86_64</arch></environment>
                <environment><os>macosx</os><ws>cocoa</ws><arch>aarch64</arch></environment>
                <environment><os>win32</os><ws>win32</ws><arch>x86_64</arch></environment>
              </environments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>p2</id>
      <activation><property><name>tracecompass.p2</name></property></activation>
      <properties><target.file>releng/target-platform/platform.target</target.file></properties>
      <repositories>
        <repository><id>tracecompass</id><layout>p2</layout><url>${tracecompass.p2}</url></repository>
      </repositories>
    </profile>

    <profile>
      <id>api-checks</id>
      <activation><property><name>checks</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>de.thetaphi</groupId><artifactId>forbiddenapis</artifactId>
            <configuration>
              <signaturesFiles>
                <file>${checks.folder}/removed-api.txt</file>
                <file>${checks.folder}/internal-api.txt</file>
              </signaturesFiles>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Tycho compiles with ecj. A first pass with javac gives plug-ins the core's warnings and null analysis. -->
    <profile>
      <id>plug-in-checks</id>
      <activation>
        <property><name>checks</name></property>
        <file><exists>plugin.xml</exists></file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <phase>process-resources</phase>
                <goals><goal>compile</goal></goals>
                <configuration>
                  <compileSourceRoots><root>${project.basedir}/src</root></compileSourceRoots>
                  <outputDirectory>${project.build.directory}/checked</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.eclipse.tycho</groupId><artifactId>tycho-compiler-plugin</artifactId>
            <configuration><failOnWarning>true</failOnWarning></configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
