package io.rowhold.internal.feature.data;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.support.value.ValueText;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** An expression of a block, tied to the variables that it reads. */
@FunctionalInterface
public interface Formula {
  @Nullable Object compute() throws SQLException;

  default void assignTo(Variable target) throws SQLException {
    target.set(target.fit(compute()));
  }

  /** Whether a condition is true, and neither false nor unknown. */
  default boolean holds() throws SQLException {
    Object value = compute();
    if (value != null && !(value instanceof Boolean)) {
      throw Condition.SYNTAX_ERROR.error(
          "A condition is needed here, but this gives "
              + ValueText.quote(value)
              + ". Compare it with something.");
    }
    return value != null && (Boolean) value;
  }
}
