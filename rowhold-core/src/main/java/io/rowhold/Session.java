package io.rowhold;

import io.rowhold.internal.feature.cursor.handle.CursorOptions;
import io.rowhold.internal.feature.job.handle.JobCode;
import io.rowhold.internal.feature.job.handle.JobDefinition;
import io.rowhold.internal.feature.job.handle.Tally;
import io.rowhold.internal.frontend.host.Columns;
import io.rowhold.internal.frontend.host.CursorPosition;
import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.frontend.host.Warnings;
import io.rowhold.internal.session.Request;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Up to 32 named connections, of which one is current, and the statements that run on it.
 *
 * <pre>{@code
 * try (Session session = Session.open()) {
 *   session.connect("PartsDBE");
 *   session.execute("DELETE FROM parts WHERE vendor = ?", 9001);
 *   session.commit();
 * }
 * }</pre>
 *
 * <p>A transaction begins by itself and lasts until {@link #commit} or {@link #rollback}. Isolation
 * is RR and the cursor rules are STRICT, until {@code SET} says otherwise. A session that is
 * unwrapped from a JDBC connection is that connection: it has its settings and its transaction, and
 * closing either closes both.
 *
 * <p>Each method that takes SQL takes one statement, with a value for each {@code ?}: null, a
 * number, text, bytes, a boolean, a UUID, or a date or time. One thread at a time may use a
 * session, but any may {@link #cancel}.
 */
public final class Session implements AutoCloseable {
  private final SessionRuntime runtime;
  private final Warnings warnings = new Warnings();

  Session(SessionRuntime runtime) {
    this.runtime = runtime;
  }

  /** Opens a session that has no connection yet. */
  public static Session open() {
    return new Session(new SessionRuntime(SessionOptions.DEFAULTS));
  }

  /**
   * Connects, and makes the connection current. It is named after its folder or database.
   *
   * @param locator a folder, {@code mem:name} or {@code postgresql://host:port/database?user=name}
   */
  public void connect(String locator) throws SQLException {
    warnings.clear();
    runtime.connect(locator, null, new Properties(), false);
  }

  /** As {@link #connect(String)}, with the name by which {@code SET CONNECTION} knows it. */
  public void connect(String locator, String name) throws SQLException {
    warnings.clear();
    runtime.connect(locator, name, new Properties(), false);
  }

  /** Runs any statement, and returns the number of rows that it changed or found. */
  public long execute(String sql, @Nullable Object... values) throws SQLException {
    Outcome outcome = runtime.execute(request(parse(sql), values));
    outcome.results().forEach(Rows::close);
    return outcome.count();
  }

  /**
   * Runs a query, FETCH or SHOW, and returns all its rows; none for a statement that has no result.
   * For more rows than fit in memory, use {@link #cursor}.
   */
  public List<Row> query(String sql, @Nullable Object... values) throws SQLException {
    return query(parse(sql), values);
  }

  /**
   * Opens a cursor that closes with the transaction. It is read-only, unless its query says FOR
   * UPDATE or CHECKSUM.
   */
  public Cursor cursor(String query, @Nullable Object... values) throws SQLException {
    return open(query, values, /* forUpdate= */ false, /* kept= */ false);
  }

  /** Opens a cursor that locks its rows and can write them. It closes with the transaction. */
  public Cursor cursorForUpdate(String query, @Nullable Object... values) throws SQLException {
    return open(query, values, /* forUpdate= */ true, /* kept= */ false);
  }

  /**
   * As {@link #cursor}, but it stays open across commits. A rollback returns it to where it was at
   * the last commit, or closes it if there has been none.
   */
  public Cursor keptCursor(String query, @Nullable Object... values) throws SQLException {
    return open(query, values, /* forUpdate= */ false, /* kept= */ true);
  }

  /**
   * As {@link #cursorForUpdate}, but kept like {@link #keptCursor}. Its table needs a primary key.
   */
  public Cursor keptCursorForUpdate(String query, @Nullable Object... values) throws SQLException {
    return open(query, values, /* forUpdate= */ true, /* kept= */ true);
  }

  /** Returns a counter or sequence. The name ignores case, and is looked up at each draw. */
  public Counter counter(String name) {
    return new Counter(this, new QualifiedName(null, Name.unquoted(name)), List.of(), null);
  }

  /** As {@link #counter(String)}, in a schema. */
  public Counter counter(String schema, String name) {
    return new Counter(
        this, new QualifiedName(Name.unquoted(schema), Name.unquoted(name)), List.of(), null);
  }

  /**
   * Begins to describe a batch job, which will run on the current connection.
   *
   * @param name what its place is stored under. Each occasion needs its own, such as "month-end
   *     2031-01"
   */
  public Job job(String name) {
    return new Job(this, name);
  }

  /**
   * Commits the current connection's transaction.
   *
   * @throws SQLException 40T05 if an error has rolled the transaction back and the program has not
   *     ended it since; what followed the error is then rolled back too
   */
  public void commit() throws SQLException {
    warnings.clear();
    runtime.commit(warnings);
  }

  /** Rolls the current connection's transaction back. */
  public void rollback() throws SQLException {
    warnings.clear();
    runtime.rollback(warnings);
  }

  /**
   * Returns the warnings of the latest statement, commit, rollback, draw, or move or write of a
   * cursor.
   */
  public List<SQLWarning> warnings() {
    return warnings.all();
  }

  /**
   * Ends the statement or wait that another thread is running, with 57014. Does nothing if there is
   * none.
   */
  public void cancel() {
    runtime.cancel();
  }

  /** Rolls back what is not committed, and ends every connection. */
  @Override
  public void close() throws SQLException {
    runtime.close();
  }

  void run(JobDefinition job, JobCode code, Tally tally) throws SQLException {
    warnings.clear();
    runtime.runJob(job, code, tally, warnings);
  }

  /** A program's objects as values. Java passes a lone null as no array at all. */
  static @Nullable Object[] values(@Nullable Object @Nullable [] given) throws SQLException {
    @Nullable Object[] values = new Object[given == null ? 1 : given.length];
    for (int i = 0; given != null && i < values.length; i++) {
      values[i] = JavaValues.from(given[i]);
    }
    return values;
  }

  SessionRuntime runtime() {
    return runtime;
  }

  List<Object> draw(QualifiedName counter, @Nullable Object[] arguments, int count)
      throws SQLException {
    warnings.clear();
    return runtime.draw(counter, arguments, count, warnings);
  }

  private List<Row> query(ParsedStatement statement, @Nullable Object[] values)
      throws SQLException {
    Outcome outcome = runtime.execute(request(statement, values));
    outcome.laterResults().forEach(Rows::close);
    try (Rows rows = outcome.rows()) {
      if (rows == null) {
        return List.of();
      }
      Columns columns = new Columns(rows.columns());
      List<Row> all = new ArrayList<>();
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        all.add(new Row.Stored(columns, row));
      }
      return Collections.unmodifiableList(all);
    }
  }

  private Cursor open(String query, @Nullable Object[] values, boolean forUpdate, boolean kept)
      throws SQLException {
    CursorOptions options =
        new CursorOptions(
            null, forUpdate, kept, /* severalStatements= */ false, /* locksAtOpen= */ false);
    return new Cursor(
        new CursorPosition(runtime.openCursor(request(parse(query), values), options)), warnings);
  }

  private Request request(ParsedStatement statement, @Nullable Object @Nullable [] given)
      throws SQLException {
    @Nullable Object[] values = values(given);
    if (values.length != statement.placeholderCount()) {
      throw Condition.NO_SUCH_COLUMN.error(
          "The statement has "
              + statement.placeholderCount()
              + " '?' and was given "
              + values.length
              + " values. Give one for each.");
    }

    warnings.clear();
    return Request.of(statement, Arguments.positional(values), warnings);
  }

  private ParsedStatement parse(String sql) throws SQLException {
    warnings.clear();
    List<ParsedStatement> statements = runtime.read(sql);
    if (statements.size() != 1) {
      throw Condition.SYNTAX_ERROR.error(
          "The text holds " + statements.size() + " statements. Give one at a time.");
    }
    return statements.get(0);
  }
}
