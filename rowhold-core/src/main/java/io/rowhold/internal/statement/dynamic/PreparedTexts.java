package io.rowhold.internal.statement.dynamic;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statements that one run of a procedure, or one file of EXEC SQL, has prepared. */
public final class PreparedTexts {
  /** Computes and parses a text. */
  public interface Source {
    DynamicText get() throws SQLException;
  }

  private final Map<Name, DynamicText> byName = new ConcurrentHashMap<>();

  /** If the text is refused, the name no longer means an earlier statement either. */
  public void prepare(Name name, Source text) throws SQLException {
    byName.remove(name);
    byName.put(name, text.get());
  }

  public void deallocate(Name name) throws SQLException {
    get(name);
    byName.remove(name);
  }

  public DynamicText get(Name name) throws SQLException {
    DynamicText text = byName.get(name);
    if (text == null) {
      throw name.mark(
          Condition.NOT_PREPARED.error(
              "There is no prepared statement "
                  + name
                  + ". PREPARE it first, in the same procedure or file."));
    }
    return text;
  }
}
