package io.rowhold.internal.frontend.execsql;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.ExecSqlParser;
import io.rowhold.internal.sql.parse.ParsedExecSql;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.ExecSqlStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An EXEC SQL statement, read once. The trees that it runs as are kept too, since plans are kept by
 * tree.
 */
final class Compiled {
  /** Stands for the count in the query of a BULK SELECT. */
  static final Expression ROOM = new Expression.Placeholder(0);

  private static final int MOST_CACHED_CHARACTERS = 4_000_000;
  private static final Cache<String, Compiled> BY_TEXT =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CACHED_CHARACTERS)
          .weigher((String text, Compiled compiled) -> text.length())
          .build();

  private final ExecSqlStatement statement;
  private final String text;
  private final @Nullable Expression connection;
  private final Set<String> bulkVariables = new HashSet<>();
  private final @Nullable ParsedStatement runnable;
  private final Map<Integer, DataStatement.Insert> insertsByWidth = new ConcurrentHashMap<>();

  private Compiled(String text) throws SQLException {
    ParsedExecSql parsed = ExecSqlParser.parse(text, Position.START);
    this.text = text;
    statement = parsed.statement();
    connection = parsed.connection();
    if (statement instanceof ExecSqlStatement.Bulk bulk) {
      for (Expression.HostVariable part : Nodes.find(bulk.parts(), Expression.HostVariable.class)) {
        HostName name = HostName.of(part);
        bulkVariables.add(name.variable());
        bulkVariables.add(requireNonNullElse(name.indicator(), name.variable()));
      }
      runnable =
          new ParsedStatement(
              bulk.statement() instanceof DataStatement.Select select
                  ? limited(select)
                  : bulk.statement(),
              text,
              0);
    } else {
      runnable =
          statement instanceof ExecSqlStatement.Plain plain
              ? new ParsedStatement(plain.statement(), text, parsed.placeholderCount())
              : null;
    }
  }

  static Compiled of(String text) throws SQLException {
    Compiled compiled = BY_TEXT.getIfPresent(text);
    if (compiled == null) {
      compiled = new Compiled(text);
      BY_TEXT.put(text, compiled);
    }
    return compiled;
  }

  ExecSqlStatement statement() {
    return statement;
  }

  /** What follows its AT, if it has one. */
  @Nullable Expression connection() {
    return connection;
  }

  /** The cursor that it names, if it names one. */
  @Nullable Name cursor() {
    return runnable != null && runnable.statement() instanceof CursorStatement use
        ? use.cursor()
        : null;
  }

  /** Those after the INTO or VALUES of a BULK statement. */
  Set<String> bulkVariables() {
    return bulkVariables;
  }

  /** The statement as a session takes it. */
  ParsedStatement runnable() throws SQLException {
    if (runnable == null) {
      throw Condition.NOT_SUPPORTED.error(
          "Only the precompiler reads " + text + ". Put it in a .jsql file.");
    }
    return runnable;
  }

  /** The INSERT of one row of a BULK INSERT. */
  DataStatement.Insert insert(DataStatement.Insert bare, int width) {
    return insertsByWidth.computeIfAbsent(
        width,
        unused -> {
          List<Expression> row =
              IntStream.range(0, width).<Expression>mapToObj(Expression.Placeholder::new).toList();
          return bare.withRow(bare.columns(), row);
        });
  }

  /** Spares the engine the rows for which the array has no room. */
  private static DataStatement.Select limited(DataStatement.Select select) {
    Query query = select.query();
    return query.limit() != null
        ? select
        : new DataStatement.Select(
            select.locks(),
            new Query(query.with(), query.body(), query.orderBy(), ROOM, query.offset()),
            List.of(),
            select.forUpdate());
  }
}
