<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.rowhold</groupId>
    <artifactId>rowhold-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>rowhold-precompiler</artifactId>
  <description>Turns Java with EXEC SQL into plain Java. Needs no database.</description>

  <dependencies>
    <dependency>
      <groupId>io.rowhold</groupId>
      <artifactId>rowhold-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
