package io.rowhold.internal.adapter;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** Tells Rowhold's connections from others. */
public final class Urls {
  public static final String ROWHOLD = "jdbc:rowhold:";

  private Urls() {}

  /** The driver names the engine here, whether or not the program's own URL did. */
  public static boolean isEmbedded(DatabaseMetaData metadata) {
    try {
      String url = metadata.getURL();
      return url != null && url.startsWith(ROWHOLD + "h2:");
    } catch (SQLException e) {
      return false; // Every driver is asked, and Rowhold's would have answered.
    }
  }
}
