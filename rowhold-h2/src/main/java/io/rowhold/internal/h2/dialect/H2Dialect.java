package io.rowhold.internal.h2.dialect;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.render.Dialect;
import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.render.SqlWriter;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** Writes SQL that makes H2, in its PostgreSQL mode, answer as PostgreSQL does. */
public final class H2Dialect implements Dialect {

  private static final H2Dialect INSTANCE = new H2Dialect();

  /**
   * H2's NUMERIC always has a fixed scale, so an unbounded decimal floats. A quotient is worked out
   * to the full precision, which therefore stays modest.
   */
  private static final String UNBOUNDED_DECIMAL = "DECFLOAT(100)";

  private static final int USUAL_SECOND_DIGITS = 6;

  private H2Dialect() {}

  public static SqlWriter writer() {
    return new SqlWriter(INSTANCE);
  }

  /** Ends SQL that may hold a user's subqueries. Too deep a one would fill the heap. */
  public static Sql finish(SqlWriter out) throws SQLException {
    String refusal = out.refusal();
    if (refusal != null) {
      throw Condition.NOT_SUPPORTED.error(refusal);
    }
    if (out.greatestTableDepth() > Limits.EMBEDDED_TABLE_LEVELS) {
      throw Condition.OVER_LIMIT.error(
          "On the embedded engine, subqueries in FROM and IN nest at most "
              + Limits.EMBEDDED_TABLE_LEVELS
              + " deep, and QUALIFY adds to that. Name some of them in WITH.");
    }
    return out.toSql();
  }

  /** The number under which H2 stores a row. An update keeps it, unless it is the primary key. */
  public static Expression rowNumber(Name alias) {
    String text = writer().name(alias).text("._ROWID_").toSql().text();
    return new Expression.Opaque(List.of(text), List.of());
  }

  @Override
  public String typeName(DataType type) {
    if (type.isBounded()) {
      return type.toString();
    }
    return switch (type.kind()) {
      case DECIMAL -> UNBOUNDED_DECIMAL;
      case CHAR -> DataType.TEXT.toString();
      case TIME -> DataType.of(DataType.Kind.TIME, USUAL_SECOND_DIGITS).toString();
      case OTHER ->
          type.intervalFields().isEmpty() ? type.toString() : widestInterval(type.intervalFields());
      default -> type.toString();
    };
  }

  @Override
  public boolean write(Expression expression, SqlWriter out) {
    if (expression instanceof Expression.Parameter parameter
        && parameter.type().kind() != DataType.Kind.UNKNOWN) {
      // H2 would guess a bare parameter's type from its neighbour, and round 1.5 beside an integer.
      out.text("CAST(").parameter(parameter).text(" AS ").type(wide(parameter.type())).text(")");
      return true;
    }

    if (expression instanceof Expression.Now now
        && now.type().equals(DataType.of(DataType.Kind.TIME))) {
      out.standard(new Expression.Now(DataType.of(DataType.Kind.TIME, USUAL_SECOND_DIGITS)));
      return true;
    }
    return H2RowTests.write(expression, out)
        || (expression instanceof Expression.Call call && H2Calls.write(call, out));
  }

  @Override
  public Query adapt(Query query, SqlWriter out) {
    if (H2Queries.hasDistinctRecursion(query)) {
      out.refuse(
          "On the embedded engine a recursive WITH needs UNION ALL. Use that, and SELECT DISTINCT from its table.");
    }
    if (Nodes.find(query.body(), Source.Derived.class, node -> !(node instanceof Query)).stream()
        .anyMatch(Source.Derived::lateral)) {
      out.refuse(
          "The embedded engine lacks LATERAL. Use a subquery in the select list, or a join.");
    }
    return H2Queries.adapt(query);
  }

  @Override
  public List<Expression> groupKeys(Query.Select select, List<Query.Ordering> orderBy) {
    return H2Queries.groupKeys(select, orderBy);
  }

  /** A cast would cut off what is too long, where an assignment must refuse it. */
  private static DataType wide(DataType type) {
    return type.kind() == DataType.Kind.VARCHAR || type.kind() == DataType.Kind.BINARY
        ? DataType.of(type.kind())
        : type;
  }

  @Override
  public boolean write(Statement statement, SqlWriter out) {
    if (statement instanceof DataStatement.Write write) {
      H2Writes.write(write, out);
      return true;
    }
    return writeJoinedUpdate(statement, out);
  }

  /** H2's MERGE takes one source, so for an UPDATE ... FROM of several each value is a subquery. */
  private static boolean writeJoinedUpdate(Statement statement, SqlWriter out) {
    if (!(statement instanceof DataStatement.Merge merge
        && merge.using() instanceof Source.Join
        && merge.actions().size() == 1
        && merge.actions().get(0) instanceof DataStatement.MergeUpdate update
        && update.condition() == null)) {
      return false;
    }
    Function<Expression, Query> joined =
        value ->
            Query.of(
                Query.Select.of(
                    List.of(Query.Single.of(value)), List.of(merge.using()), merge.on()));
    List<Assignment> assignments =
        update.assignments().stream()
            .map(
                each ->
                    each.value() instanceof Expression.Default
                        ? each
                        : new Assignment(
                            each.column(), new Expression.Subquery(joined.apply(each.value()))))
            .toList();
    Expression matched =
        new Expression.Exists(joined.apply(new Expression.Literal(1, DataType.INTEGER)));
    out.standard(new DataStatement.Update(List.of(), merge.table(), assignments, matched));
    return true;
  }

  /** By itself H2 allows two digits. */
  private static String widestInterval(List<String> fields) {
    return "INTERVAL " + fields.get(0) + "(18)" + (fields.size() > 1 ? " TO " + fields.get(1) : "");
  }
}
