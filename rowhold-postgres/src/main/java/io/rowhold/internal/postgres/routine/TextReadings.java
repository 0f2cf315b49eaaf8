package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Primitive;
import io.rowhold.internal.sql.tree.SessionMode;
import java.sql.SQLException;
import java.util.List;

/** Reads text as a number or a moment. The server alone would take more forms than Rowhold does. */
final class TextReadings {
  /** Those that {@link String#strip} takes off. */
  private static final String BLANKS =
      "[\\t-\\r\\u001c- \\u1680\\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u205f\\u3000]";

  private static final String NUMBER = "^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?$";
  private static final String MOMENT =
      "^[0-9]{4}-[0-9]{2}-[0-9]{2}( ([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])?$";

  private TextReadings() {}

  /** Writes the check of the text's form, and returns its value as a numeric or a timestamp. */
  static String read(String value, Slot target, Code code) {
    DataType type = target.type();
    String given = code.variable("given", "text");
    String bare = code.variable("bare", "text");
    code.line("%s := %s;", given, value);
    if (type.isNumber() && target.mode() == SessionMode.TERADATA) {
      Expression text = new Expression.Opaque(List.of(given), List.of());
      code.line(
          "%s := %s;",
          given, code.expression(Expression.Operation.of(Primitive.TERADATA_NUMERAL, text)));
    }
    code.line(
        "%s := regexp_replace(%s, %s, '', 'g');",
        bare, given, Code.text("^" + BLANKS + "+|" + BLANKS + "+$"));

    SQLException invalid =
        Condition.INVALID_VALUE.error(
            "'" + Action.Require.DETAIL + "' is not a valid " + type + ".");
    String shown =
        "CASE WHEN length("
            + given
            + ") > 60 THEN left("
            + given
            + ", 57) || '...' ELSE "
            + given
            + " END";
    code.line("IF %s !~ %s THEN", bare, Code.text(type.isNumber() ? NUMBER : MOMENT))
        .raise(invalid, Actions.message(invalid, shown))
        .line("END IF;");
    return "CAST(" + bare + (type.isNumber() ? " AS numeric)" : " AS timestamp)");
  }
}
