package io.rowhold.internal.postgres.types;

import io.rowhold.internal.sql.render.Dialect;
import io.rowhold.internal.sql.render.FullJoins;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.support.value.EngineValue;
import io.rowhold.internal.support.value.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where PostgreSQL's SQL departs from the standard. */
public final class PostgresDialect implements Dialect {
  private static final Dialect INSTANCE = new PostgresDialect(null);

  private static final QualifiedName SESSION_ID = new QualifiedName(null, Name.exact("session_id"));

  private final @Nullable Function<Expression.Parameter, String> parameterNames;

  private PostgresDialect(@Nullable Function<Expression.Parameter, String> parameterNames) {
    this.parameterNames = parameterNames;
  }

  /** A writer that puts a variable or a column, given as SQL, in the place of each marker. */
  public static SqlWriter writer(Function<Expression.Parameter, String> parameterNames) {
    return new SqlWriter(new PostgresDialect(parameterNames));
  }

  public static SqlWriter writer() {
    return new SqlWriter(INSTANCE);
  }

  public static String quote(Name name) {
    return writer().name(name).toSql().text();
  }

  public static String quote(QualifiedName name) {
    return writer().name(name).toSql().text();
  }

  @Override
  public String typeName(DataType type) {
    return PostgresTypes.name(type);
  }

  /** It lets others insert rows that refer to the locked ones. */
  @Override
  public String rowLock() {
    return "FOR NO KEY UPDATE";
  }

  @Override
  public boolean write(Expression expression, SqlWriter out) {
    if (expression instanceof Expression.Parameter parameter && parameterNames != null) {
      out.text(
          isUntyped(parameter)
              ? "NULL"
              : "CAST("
                  + parameterNames.apply(parameter)
                  + " AS "
                  + PostgresTypes.ofValue(parameter.type())
                  + ")");
    } else if (expression instanceof Expression.Parameter parameter && !isUntyped(parameter)) {
      out.text("CAST(").parameter(parameter);
      out.text(" AS " + PostgresTypes.ofValue(parameter.type()) + ")");
    } else if (expression instanceof Expression.IsNull test && isUntyped(test.operand())) {
      // Nothing else here would tell the server a type.
      out.text("CAST(").expression(test.operand()).text(" AS text) IS NULL");
    } else if (expression instanceof Expression.Call call && call.function().equals(SESSION_ID)) {
      out.text("pg_catalog.pg_backend_pid()");
    } else if (expression instanceof Expression.Aggregate call && startsWithText(call)) {
      List<Expression> arguments = new ArrayList<>(call.arguments());
      arguments.set(0, new Expression.Cast(arguments.get(0), DataType.TEXT));
      out.standard(
          new Expression.Aggregate(
              call.function(),
              call.distinct(),
              false,
              arguments,
              call.orderBy(),
              call.filter(),
              call.window()));
    } else if (expression instanceof Expression.Operation operation) {
      return PostgresPrimitives.write(operation, out);
    } else if (expression instanceof Expression.NextValue next) {
      string(quote(next.counter()), out.text("pg_catalog.nextval(")).text(")");
    } else if (expression instanceof Expression.CurrentValue current) {
      string(quote(current.counter()), out.text("pg_catalog.currval(")).text(")");
    } else {
      return expression instanceof Expression.Literal literal && literal(literal, out);
    }
    return true;
  }

  /** PostgreSQL runs a FULL JOIN only by hashing or merging. */
  @Override
  public Query adapt(Query query, SqlWriter out) {
    if (query.body() instanceof Query.Select select) {
      Source.Join join = FullJoins.of(select);
      return join == null || FullJoins.hasEquality(join)
          ? Subtotals.apart(query)
          : query.withBody(FullJoins.split(select, join));
    }
    return Subtotals.apart(query);
  }

  /** A native statement's inputs are bare markers, as a program written for pgjdbc expects. */
  @Override
  public boolean write(Statement statement, SqlWriter out) {
    if (!(statement instanceof NativeStatement nativeSql)) {
      return statement instanceof Definition definition
          && PostgresDefinitions.write(definition, out);
    }
    for (int i = 0; i < nativeSql.inputs().size(); i++) {
      out.text(nativeSql.text().get(i)).parameter((Expression.Parameter) nativeSql.inputs().get(i));
    }
    out.text(nativeSql.text().get(nativeSql.inputs().size()));
    return true;
  }

  private static boolean literal(Expression.Literal literal, SqlWriter out) {
    if (literal.value() instanceof String text) {
      string(text, out);
    } else if (literal.value() instanceof byte[] || literal.value() instanceof EngineValue) {
      string(ValueText.print(literal.value()), out.text("CAST("));
      out.text(" AS ").type(literal.type()).text(")");
    } else {
      return false;
    }
    return true;
  }

  /** An escape string means the same whatever standard_conforming_strings is set to. */
  private static SqlWriter string(String text, SqlWriter out) {
    return text.indexOf('\\') < 0
        ? out.string(text)
        : out.text(" E").string(text.replace("\\", "\\\\"));
  }

  /** LAG and its kin take any type, and a quoted literal has none. */
  private static boolean startsWithText(Expression.Aggregate call) {
    return call.window() != null
        && !call.arguments().isEmpty()
        && call.arguments().get(0) instanceof Expression.Literal first
        && first.value() instanceof String;
  }

  private static boolean isUntyped(Expression expression) {
    return expression instanceof Expression.Parameter parameter
        && parameter.type().kind() == DataType.Kind.UNKNOWN;
  }
}
