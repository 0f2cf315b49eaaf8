package io.rowhold.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.RowId;
import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.StoredRow;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.TableRows.RowLocking;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.Assignment;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Definition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.NativeStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.support.value.Values;
import io.rowhold.testing.Environments;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** An engine connection driven by SQL text. Tables are in the schema shop, and named with it. */
record Client(EngineConnection engine) implements AutoCloseable {
  static final Object[] NO_VALUES = {};
  static final Name ALIAS = Name.exact("t");

  static Client connect(Environments environments, String locator) throws SQLException {
    return environments.closeLater(connect(locator, Map.of()));
  }

  static Client connect(String locator, Map<String, String> options) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(options);
    Environment environment = Environment.find(locator);
    return new Client(environment.engine().connect(environment.address(), properties));
  }

  static void assertFails(Condition condition, ThrowingCallable work) {
    assertThat(failure(condition, work).getMessage()).isNotBlank();
  }

  static SQLException failure(Condition condition, ThrowingCallable work) {
    SQLException error = catchThrowableOfType(SQLException.class, work);
    assertThat((Throwable) error).as("error of " + condition).isNotNull();
    assertThat(Condition.of(error)).as(error.toString()).isEqualTo(condition);
    return error;
  }

  static QualifiedName inShop(String name) {
    return QualifiedName.exact("shop", name);
  }

  static Expression column(String name) {
    return Expression.Reference.to(ALIAS, Name.exact(name));
  }

  static RowId key(Object... values) {
    return new RowId(values);
  }

  static List<Name> names(String... names) {
    return Arrays.stream(names).map(Name::exact).toList();
  }

  /** The first value of each row, or null for a row that wasn't found. */
  static List<Object> firstValues(List<StoredRow> rows) {
    return rows.stream().map(row -> row == null ? null : row.values()[0]).toList();
  }

  Transactions transactions() {
    return engine.transactions();
  }

  Locks locks() {
    return engine.locks();
  }

  /** Runs each statement and commits it. */
  void commit(String... statements) throws SQLException {
    for (String sql : statements) {
      run(sql);
      transactions().commit();
    }
    transactions().commit();
  }

  long run(String sql) throws SQLException {
    return run(sql, row -> {});
  }

  long run(String sql, RowSink sink) throws SQLException {
    Statement statement = Parser.statement(sql).statement();
    if (statement instanceof Definition definition) {
      engine.statements().define(definition, NO_VALUES);
      return 0;
    }
    if (statement instanceof DataStatement.Select select) {
      engine.statements().prepare(select).query(NO_VALUES, sink);
      return 0;
    }
    return statement instanceof DataStatement write
        ? engine.statements().prepare(write).write(NO_VALUES)
        : engine.statements().passThrough((NativeStatement) statement, NO_VALUES, sink).count();
  }

  /** Sends text as it is. */
  Statements.NativeResult passThrough(String sql, RowSink sink) throws SQLException {
    NativeStatement statement =
        new NativeStatement(
            List.of(sql),
            List.of(),
            sql.startsWith("SELECT"),
            "Not understood.",
            Position.START,
            null);
    return engine.statements().passThrough(statement, NO_VALUES, sink);
  }

  /** Sends each statement as it is, and commits. */
  void script(String... statements) throws SQLException {
    for (String sql : statements) {
      passThrough(sql, row -> {});
    }
    transactions().commit();
  }

  /** The first column of a query. */
  List<Object> values(String query) throws SQLException {
    List<Object> values = new ArrayList<>();
    run(query, row -> values.add(row[0]));
    return values;
  }

  Table table(String name) throws SQLException {
    return engine.catalog().find(inShop(name)).orElseThrow();
  }

  TableRows rows(String table) throws SQLException {
    return engine.rows(table(table), ALIAS);
  }

  /** Lists a table's rows as a cursor does. */
  List<RowId> ids(TableRows rows, String table, String orderedBy) throws SQLException {
    Query.Select body =
        Query.Select.of(
            rows.identity().stream().<Query.Item>map(Query.Single::of).toList(),
            List.of(new Source.Named(inShop(table), ALIAS)),
            null);
    List<Query.Ordering> order = List.of(new Query.Ordering(column(orderedBy), false, null));
    List<RowId> ids = new ArrayList<>();
    engine
        .statements()
        .prepare(DataStatement.Select.of(new Query(List.of(), body, order, null, null)))
        .query(NO_VALUES, row -> ids.add(new RowId(row)));
    return ids;
  }

  static List<StoredRow> read(TableRows rows, String column, List<RowId> ids, RowLocking locking)
      throws SQLException {
    return rows.reader(List.of(column(column))).read(ids, NO_VALUES, locking);
  }

  static Optional<RowId> update(TableRows rows, RowId id, String column, Object value)
      throws SQLException {
    Assignment assignment =
        new Assignment(Name.exact(column), new Expression.Parameter(0, Values.typeOf(value)));
    return rows.updater(List.of(assignment)).update(id, new Object[] {value});
  }

  /** An INSERT with a parameter for each column of the table. */
  Statements.Prepared insertInto(String name) throws SQLException {
    List<Table.Column> columns = table(name).columns();
    List<Expression> parameters =
        IntStream.range(0, columns.size())
            .<Expression>mapToObj(i -> new Expression.Parameter(i, columns.get(i).type()))
            .toList();
    List<Name> names = columns.stream().map(Table.Column::name).toList();
    Query row = Query.of(new Query.Values(List.of(parameters)));
    return engine
        .statements()
        .prepare(new DataStatement.Insert(List.of(), inShop(name), names, row));
  }

  /** Makes the table part, with the rows (1, 10), (2, 20) and (3, 30). */
  Table createParts() throws SQLException {
    commit(
        "CREATE TABLE shop.part (id INTEGER NOT NULL PRIMARY KEY, qty INTEGER NOT NULL)",
        "INSERT INTO shop.part VALUES (1, 10), (2, 20), (3, 30)");
    Table part = table("part");
    commit();
    return part;
  }

  List<Object> quantities() throws SQLException {
    return values("SELECT qty FROM shop.part ORDER BY id");
  }

  @Override
  public void close() {
    engine.close();
  }
}
