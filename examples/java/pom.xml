<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>flights</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <main>Flights</main>
    <data>../flights/data</data>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lagoa</groupId>
      <artifactId>lagoa-core</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-opens=java.base/java.nio=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/sun.nio.ch=ALL-UNNAMED</argument>
            <argument>--add-opens=java.base/sun.util.calendar=ALL-UNNAMED</argument>
            <!-- For Java 24 and later. -->
            <argument>-XX:+IgnoreUnrecognizedVMOptions</argument>
            <argument>--sun-misc-unsafe-memory-access=allow</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>${main}</argument>
            <argument>${data}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
