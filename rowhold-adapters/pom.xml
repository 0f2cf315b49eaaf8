<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rowhold</groupId>
    <artifactId>rowhold-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>rowhold-adapters</artifactId>
  <description>What Flyway and Hibernate need to know of the embedded engine. Each finds its part by itself.</description>

  <dependencies>
    <dependency>
      <groupId>io.rowhold</groupId>
      <artifactId>rowhold-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-core</artifactId>
      <version>11.7.2</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>6.6.29.Final</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
