package io.rowhold.internal.statement.bind;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.support.value.Conversions;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables that a statement can see. */
public interface Variables {
  /** Gives sets of variables one by one, and then null. */
  interface Feed {
    @Nullable Variables next() throws SQLException;
  }

  /** What a Reference, HostVariable or Placeholder stands for, or null if it is no variable. */
  @Nullable Variable find(Expression name);

  /** As {@link #find}, for a variable that is about to be assigned. */
  default @Nullable Variable findTarget(Expression name) {
    return find(name);
  }

  /** These variables, for use after the statement that was given them has ended. */
  default Variables retained() {
    return this;
  }

  default Variable require(Expression name) throws SQLException {
    Variable variable = find(name);
    if (variable == null) {
      throw missing(name);
    }
    return variable;
  }

  default Variable requireTarget(Expression name) throws SQLException {
    Variable variable = findTarget(name);
    if (variable == null) {
      throw missing(name);
    }
    return variable;
  }

  /**
   * The instant that a variable's TIMESTAMP stands for. Unless its zone is known, that is the
   * program's.
   */
  default @Nullable Object moment(Expression name) throws SQLException {
    return Conversions.assign(
        require(name).value(), DataType.of(DataType.Kind.TIMESTAMP_WITH_ZONE, 9));
  }

  /** Those of the variable that an expression is, or none. */
  default Traits traitsOf(Expression value) {
    Variable variable =
        value instanceof Expression.Reference || value instanceof Expression.HostVariable
            ? find(value)
            : null;
    return variable == null ? Traits.NONE : variable.traits();
  }

  /** The value of a literal or a variable. */
  default @Nullable Object valueOf(Expression constant) throws SQLException {
    return constant instanceof Expression.Literal literal
        ? literal.value()
        : require(constant).value();
  }

  /** The value of a literal or a variable, which must not be NULL, in a type. */
  default Object valueOf(Expression constant, DataType type, String purpose) throws SQLException {
    Object value = valueOf(constant);
    if (value == null) {
      throw Condition.NULL_WITHOUT_INDICATOR.error("The " + purpose + " is NULL. Give it a value.");
    }
    return Conversions.convert(value, type);
  }

  /** Stores a row in the targets of INTO or SET, in all of them or none. */
  default void assign(List<Expression> targets, @Nullable Object[] row) throws SQLException {
    requireTargetForEach(targets, row.length);
    Variable[] variables = new Variable[row.length];
    @Nullable Object[] fitted = new Object[row.length];
    for (int i = 0; i < row.length; i++) {
      variables[i] = requireTarget(targets.get(i));
      fitted[i] = variables[i].fit(row[i]);
    }
    for (int i = 0; i < row.length; i++) {
      variables[i].set(fitted[i]);
    }
  }

  static void requireTargetForEach(List<Expression> targets, int columns) throws SQLException {
    if (targets.size() != columns) {
      throw Condition.SYNTAX_ERROR.error(
          "INTO has "
              + targets.size()
              + " targets for "
              + columns
              + " columns. Give one for each.");
    }
  }

  static SQLException missing(Expression name) {
    if (name instanceof Expression.Placeholder placeholder) {
      return Condition.NO_SUCH_COLUMN.error(
          "Parameter " + (placeholder.index() + 1) + " has no value. Give one for each '?'.");
    }
    if (name instanceof Expression.HostVariable host) {
      return host.path()
          .get(0)
          .mark(
              Condition.NO_SUCH_COLUMN.error(
                  "There is no variable :"
                      + new Expression.Reference(host.path())
                      + ". Declare it in a block, or give a script its value with --set."));
    }
    Expression.Reference reference = (Expression.Reference) name;
    return reference
        .path()
        .get(0)
        .mark(
            Condition.NO_SUCH_COLUMN.error(
                "There is no column or variable " + reference + ". Check its spelling."));
  }

  /**
   * About how much of the heap these values take, if they may have been read in just for this use.
   */
  default long heapBytes() {
    return 0;
  }
}
