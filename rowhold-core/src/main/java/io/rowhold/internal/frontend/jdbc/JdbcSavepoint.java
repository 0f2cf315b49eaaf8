package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.frontend.host.Misuse;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint. Its name in the session is made up, so that two with one label stay apart. */
record JdbcSavepoint(JdbcConnection owner, int id, @Nullable String label) implements Savepoint {
  Name name() {
    return Name.exact((label == null ? "savepoint" : label) + "#" + id);
  }

  @Override
  public int getSavepointId() throws SQLException {
    if (label != null) {
      throw Misuse.wrongCall("Savepoint " + label + " has a name, so it has no id.");
    }
    return id;
  }

  @Override
  public String getSavepointName() throws SQLException {
    if (label == null) {
      throw Misuse.wrongCall("Savepoint " + id + " has an id, so it has no name.");
    }
    return label;
  }
}
