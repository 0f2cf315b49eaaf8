package io.rowhold.internal.feature.job.store;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.procedure.interpret.StatementRunner;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Arguments;
import io.rowhold.internal.statement.text.ParseCache;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL on the tables of jobs, inside a request. They lie in the default schema, so that they go
 * with a tenant's data and have its rights.
 */
public final class JobTables {
  private static final List<String> NAMES =
      List.of("rowhold_job", "rowhold_job_part", "rowhold_job_run");

  private final Connection connection;
  private final StatementRunner session;
  private final Name schema;
  private final Map<String, Statement> trees = new HashMap<>();

  public JobTables(Connection connection, StatementRunner session) throws SQLException {
    this.connection = connection;
    this.session = session;
    Name home = connection.caller().homeSchema();
    this.schema =
        home != null ? home : connection.atomically(connection.engine().catalog()::defaultSchema);
  }

  /** What makes the tables, in SQL that each engine reads too. */
  public static String script() {
    try (InputStream text = requireNonNull(JobTables.class.getResourceAsStream("tables.sql"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Name schema() {
    return schema;
  }

  public void createIfMissing() throws SQLException {
    if (exist()) {
      return;
    }
    for (ParsedStatement create : ParseCache.parse(script())) {
      try {
        session.run(inSchema(create.statement()), Arguments.NONE, new Declarations(null));
      } catch (SQLException e) {
        // Another job may be making them at the same moment.
        if (!Condition.OBJECT_EXISTS.is(e)) {
          throw Condition.reworded(
              e,
              "The tables of jobs can't be made in "
                  + schema
                  + ". "
                  + e.getMessage()
                  + " Have the schema's owner run the script that 'rowhold ddl --jobs' prints.");
        }
      }
    }
  }

  boolean exist() throws SQLException {
    QualifiedName last = new QualifiedName(schema, Name.exact(NAMES.get(NAMES.size() - 1)));
    return connection.atomically(() -> connection.tables().find(last).isPresent());
  }

  void delete(String job) throws SQLException {
    for (String table : NAMES) {
      write("DELETE FROM " + table + " WHERE job = ?", job);
    }
  }

  long write(String sql, @Nullable Object... values) throws SQLException {
    return run(sql, values).count();
  }

  List<@Nullable Object[]> read(String sql, @Nullable Object... values) throws SQLException {
    try (Rows rows = requireNonNull(run(sql, values).rows())) {
      List<@Nullable Object[]> all = new ArrayList<>();
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        all.add(row);
      }
      return all;
    }
  }

  /** Without RR's locks, by which workers would wait for each other. */
  private Outcome run(String sql, @Nullable Object[] values) throws SQLException {
    Statement known = trees.get(sql);
    Statement tree = known != null ? known : inSchema(ParseCache.parse(sql).get(0).statement());
    trees.put(sql, tree);
    return connection
        .settings()
        .browsing(() -> session.run(tree, Arguments.positional(values), new Declarations(null)));
  }

  private Statement inSchema(Statement statement) {
    return (Statement)
        Nodes.rewrite(
            statement,
            node ->
                node instanceof QualifiedName table && NAMES.contains(table.name().folded())
                    ? new QualifiedName(schema, table.name())
                    : null);
  }
}
