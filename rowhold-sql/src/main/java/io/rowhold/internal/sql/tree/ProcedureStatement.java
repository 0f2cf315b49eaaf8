package io.rowhold.internal.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that name a stored procedure. */
public sealed interface ProcedureStatement extends Statement {
  QualifiedName procedure();

  /**
   * CREATE or REPLACE PROCEDURE.
   *
   * @param resultSets the number after DYNAMIC RESULT SETS, if there is one
   * @param security the word after SQL SECURITY, if there is one
   * @param source the whole statement as written
   */
  record Create(
      QualifiedName procedure,
      boolean replace,
      List<Parameter> parameters,
      @Nullable Long resultSets,
      @Nullable Name security,
      ControlStatement.Step body,
      String source)
      implements ProcedureStatement {}

  /** The statement as written is for a procedure that turns out to be the engine's own. */
  record Call(QualifiedName procedure, List<Expression> arguments, NativeStatement asNative)
      implements ProcedureStatement {
    public static final QualifiedName SYS_EXEC_SQL = QualifiedName.exact("dbc", "sysexecsql");

    /** The argument of DBC.SysExecSQL, which is Teradata's EXECUTE IMMEDIATE; else null. */
    public @Nullable Expression dynamicText() {
      return procedure.equals(SYS_EXEC_SQL) && arguments.size() == 1 ? arguments.get(0) : null;
    }
  }

  record Drop(QualifiedName procedure, boolean ifExists, NativeStatement asNative)
      implements ProcedureStatement {}

  record ShowSource(QualifiedName procedure) implements ProcedureStatement {}

  /** For the attributes see {@link ControlStatement.DeclareVariables}. */
  record Parameter(Direction direction, Name name, DataType type, Traits traits) {
    /**
     * An argument for it. A value shows neither that it is a period nor its FORMAT, so those need a
     * cast.
     */
    public Expression given(Expression argument, Traits ofVariable) {
      if (PeriodType.of(type) != null) {
        return new Expression.Cast(argument, type);
      }
      Traits traits =
          argument instanceof Expression.Convert convert ? convert.traits() : ofVariable;
      return type.isText() && traits.has(Traits.Trait.FORMAT)
          ? new Expression.Cast(argument, DataType.TEXT)
          : argument;
    }

    public static Parameter in(String name, DataType type) {
      return new Parameter(Direction.IN, Name.unquoted(name), type, Traits.NONE);
    }

    public static Parameter out(String name, DataType type) {
      return new Parameter(Direction.OUT, Name.unquoted(name), type, Traits.NONE);
    }

    public boolean takesValue() {
      return direction != Direction.OUT;
    }

    public boolean givesValue() {
      return direction != Direction.IN;
    }
  }

  enum Direction {
    IN,
    OUT,
    INOUT
  }
}
