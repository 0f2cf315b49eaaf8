package io.rowhold.clients.embedded;

import java.nio.file.Path;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The ways to name a new embedded environment. */
enum Urls {
  MEMORY,
  FOLDER,
  NAMING_H2;

  String in(Path scratch) {
    return switch (this) {
      case MEMORY -> inMemory();
      case FOLDER -> "jdbc:rowhold:" + scratch.resolve("shop") + "?create=true";
      case NAMING_H2 -> "jdbc:rowhold:h2:mem:" + UUID.randomUUID();
    };
  }

  static String inMemory() {
    return "jdbc:rowhold:mem:" + UUID.randomUUID();
  }

  static JdbcTemplate jdbc(String url) {
    return new JdbcTemplate(new DriverManagerDataSource(url));
  }
}
