package io.rowhold.internal.postgres.routine;

import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.Routine;
import io.rowhold.internal.engine.routine.RowBuffer;
import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.postgres.citus.ShardFollowing;
import io.rowhold.internal.postgres.rows.HeapVersions;
import io.rowhold.internal.postgres.rows.LockSql;
import io.rowhold.internal.postgres.rows.RowSql;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the actions of a routine as statements of PL/pgSQL. */
final class Actions {
  /** A SQLSTATE that nothing else raises. */
  private static final String NOT_KEPT = "RHUND";

  private final Code code;
  private final Draws draws;

  /** A flag for each, since LOCK TABLE costs microseconds even if the lock is held. */
  private final List<String> tableLocks;

  Actions(Routine routine, Code code, Draws draws) {
    this.code = code;
    this.draws = draws;
    this.tableLocks =
        routine.actions(Action.Lock.class).stream()
            .flatMap(lock -> Stream.of(tableLock(lock.request()), lockIfAbsent(lock.request())))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
  }

  /** The SQL for an error's message, with a value in the place of its detail. */
  static String message(SQLException error, String detail) {
    return "replace("
        + Code.text(String.valueOf(error.getMessage()))
        + ", "
        + Code.text(Action.Require.DETAIL)
        + ", CAST("
        + detail
        + " AS text))";
  }

  /** A rollback may have freed any of the table locks. */
  void forgetLocks() {
    tableLocks.forEach(lock -> code.line("%s := false;", held(lock)));
  }

  void write(Action action) {
    if (action instanceof Action.Let let) {
      Stores.write(let, code);
    } else if (action instanceof Action.Run run) {
      run(run);
    } else if (action instanceof Action.Lock lock) {
      lock(lock.request());
    } else if (action instanceof Action.Draw draw) {
      draws.write(draw);
    } else if (action instanceof Action.Require require) {
      code.line("IF %s IS NOT TRUE THEN", code.expression(require.condition()));
      code.raise(
              require.error(),
              message(
                  require.error(), require.detail() == null ? "''" : code.slot(require.detail())))
          .line("END IF;");
    } else if (action instanceof Action.When when) {
      code.line("IF %s THEN", code.expression(when.condition()));
      when.actions().forEach(this::write);
      code.line("END IF;");
    } else if (action instanceof Action.While loop) {
      code.line("WHILE %s LOOP", code.expression(loop.condition()));
      loop.actions().forEach(this::write);
      code.line("END LOOP;");
    } else if (action instanceof Action.Tentative trial) {
      tentative(trial);
    } else if (action instanceof Action.Clock clock) {
      int digits =
          clock.target().type().isBounded() ? Math.min(clock.target().type().size(), 6) : 6;
      code.line(
          "%s := date_bin('%d microseconds', %s, '2000-01-01');",
          code.slot(clock.target()),
          (long) Math.pow(10, 6 - digits),
          clock.source() == null ? "clock_timestamp()" : code.slot(clock.source()));
    } else {
      writeForCursor(action);
    }
  }

  private void tentative(Action.Tentative trial) {
    draws.save("_trial");
    code.line("BEGIN");
    trial.actions().forEach(this::write);
    code.line(
            "IF %s IS NOT TRUE THEN RAISE SQLSTATE '%s'; END IF;",
            code.expression(trial.keptIf()), NOT_KEPT)
        .line("EXCEPTION WHEN SQLSTATE '%s' THEN", NOT_KEPT);
    draws.restore("_trial");
    forgetLocks();
    code.line("END;");
  }

  private void writeForCursor(Action action) {
    if (action instanceof Action.Fill fill) {
      fill(fill);
    } else if (action instanceof Action.Peek peek) {
      for (int i = 0; i < peek.into().size(); i++) {
        code.line(
            "%s := %s[%s + 1];",
            code.slot(peek.into().get(i)),
            code.column(peek.rows(), i),
            code.slot(peek.rows().taken()));
      }
    } else if (action instanceof Action.LockAndRead read) {
      String values =
          read.values().stream().map(code::expression).collect(Collectors.joining(", "));
      String alias = PostgresDialect.quote(read.alias());
      code.line(
          "SELECT %s INTO %s FROM %s AS %s WHERE %s FOR NO KEY UPDATE OF %s%s;",
          values,
          slots(read.into()),
          PostgresDialect.quote(read.table().name()),
          alias,
          hasKey(read.table(), read.key()),
          alias,
          LockSql.ifLocked(read.ifLocked()));
      code.line("GET DIAGNOSTICS %s = ROW_COUNT;", code.slot(read.count()));
    } else if (action instanceof Action.Follow follow && follow.table().sharding() != null) {
      followInShard(follow);
    } else if (action instanceof Action.Follow follow) {
      follow(follow);
    } else {
      Action.IsOwnChange test = (Action.IsOwnChange) action;
      String row =
          PostgresDialect.quote(test.table().name()) + " WHERE " + hasKey(test.table(), test.key());
      code.line("%s := (%s);", code.slot(test.answer()), RowSql.isOwnChange(row));
    }
  }

  private void follow(Action.Follow follow) {
    String table = PostgresDialect.quote(follow.table().name());
    String version = code.slot(follow.version());
    String place = code.variable("version", "tid");
    String part =
        HeapVersions.mayHavePartitions(follow.table())
            ? "CAST(CAST(split_part(" + version + ", '(', 1) AS oid) AS regclass)"
            : "CAST(" + Code.text(table) + " AS regclass)";
    String latest = "currtid2(CAST(" + part + " AS text), " + place + ")";
    code.line("IF %s THEN", HeapVersions.isAsItWas(part))
        .line("%1$s := substr(%2$s, strpos(%2$s, '('));", place, version)
        .line("LOOP %s := %s;", place, latest)
        .line(
            "SELECT %s INTO %s FROM %s WHERE tableoid = %s AND ctid = %s FOR NO KEY UPDATE%s;",
            follow.table().primaryKey().stream()
                .map(PostgresDialect::quote)
                .collect(Collectors.joining(", ")),
            slots(follow.key()),
            table,
            part,
            place,
            LockSql.ifLocked(follow.ifLocked()))
        .line("EXIT WHEN FOUND OR %s = %s; END LOOP; END IF;", place, latest);
  }

  /**
   * The version ends in the value that decides the shard, which the key's slots lose if no row is
   * found.
   */
  private void followInShard(Action.Follow follow) {
    Table table = follow.table();
    Name column = Objects.requireNonNull(table.sharding()).column();
    Slot deciding = column == null ? null : follow.key().get(table.primaryKey().indexOf(column));
    ShardFollowing following =
        new ShardFollowing(
            table,
            code.slot(follow.version()),
            code.variable("version", "tid"),
            code.variable("earlier_version", "tid"),
            deciding == null
                ? null
                : code.variable("shard_of" + deciding.index(), Code.type(deciding.type())));
    String own = "CAST(" + Code.text(PostgresDialect.quote(table.name())) + " AS regclass)";
    code.line("IF %s THEN", HeapVersions.isAsItWas(own))
        .line("%s", following.start())
        .line(
            "%s END IF;",
            following.search(
                slots(follow.key()), "FOR NO KEY UPDATE" + LockSql.ifLocked(follow.ifLocked())));
  }

  private void run(Action.Run run) {
    String statement = code.statement(run.statement());
    String count = code.slot(run.count());
    if (run.into().isEmpty() || run.single()) {
      code.line("%s%s;", statement, run.into().isEmpty() ? "" : " INTO " + slots(run.into()))
          .line("GET DIAGNOSTICS %s = ROW_COUNT;", count);
    } else {
      code.line(
          "%1$s := 0; FOR %2$s IN %3$s LOOP %1$s := %1$s + 1; END LOOP;",
          count, slots(run.into()), statement);
    }
  }

  private void fill(Action.Fill fill) {
    RowBuffer rows = fill.rows();
    StringJoiner names = new StringJoiner(", ");
    StringBuilder arrays = new StringBuilder("count(*)");
    StringBuilder targets = new StringBuilder(code.slot(rows.size()));
    for (int i = 0; i < rows.types().size(); i++) {
      String name = "rowhold_c" + i;
      names.add(name);
      arrays.append(
          ArrayColumns.isKeptAsText(rows.types().get(i))
              ? ", array_agg(CASE WHEN num_nulls("
                  + name
                  + ") = 0 THEN format('%s', "
                  + name
                  + ") END)"
              : ", array_agg(" + name + ")");
      targets.append(", ").append(code.column(rows, i));
    }
    code.line(
        "SELECT %s INTO %s FROM (SELECT * FROM (%s) AS rowhold_found LIMIT %s) AS rowhold_rows (%s);",
        arrays,
        targets,
        code.statement(fill.query()),
        fill.most() == Action.Fill.ALL ? "ALL" : fill.most() + 1,
        names);
  }

  private void lock(Locks.Request request) {
    if (!(request instanceof Locks.OfRow row)) {
      lockTable(tableLock(request));
      return;
    }
    String rows =
        PostgresDialect.quote(row.table().name()) + " WHERE " + equal(row.columns(), row.key());
    String ifAbsent = lockIfAbsent(row);
    if (ifAbsent != null && row.exclusive()) {
      // Two writers of absent keys would deadlock if each took the weaker lock first.
      if (row.nowait()) {
        code.line("%s;", LockSql.inRoutine(row.table(), Locks.TableLock.ACCESS, true));
      }
      code.line("IF NOT EXISTS (SELECT FROM %s) THEN", rows);
      lockTable(ifAbsent);
      code.line("END IF;");
    }
    lockTable(tableLock(row));
    lockRow(row, rows);
    if (ifAbsent != null) {
      code.line("IF NOT %s THEN", code.variable("locked", "boolean"));
      lockTable(ifAbsent);
      lockRow(row, rows);
      code.line("END IF;");
    }
  }

  private void lockTable(@Nullable String lock) {
    if (lock != null) {
      code.line("IF NOT %1$s THEN %2$s; %1$s := true; END IF;", held(lock), lock);
    }
  }

  /** The holder that it waits for may delete the row, and insert another with that key. */
  private void lockRow(Locks.OfRow row, String rows) {
    code.line("FOR rowhold_attempt IN 1 .. %d LOOP", LockSql.attempts(row.table()))
        .line("PERFORM FROM %s%s;", rows, LockSql.ofRow(row.exclusive(), row.nowait()));
    if (row.ifAbsent() != null) {
      code.line("%s := FOUND;", code.variable("locked", "boolean"));
    }
    code.line("EXIT WHEN FOUND; EXIT WHEN NOT EXISTS (SELECT FROM %s); END LOOP;", rows);
  }

  private static @Nullable String lockIfAbsent(Locks.Request request) {
    return request instanceof Locks.OfRow row && row.ifAbsent() != null
        ? tableLock(new Locks.OfTable(row.table(), row.ifAbsent(), row.nowait()))
        : null;
  }

  private String held(String tableLock) {
    return code.variable("held" + tableLocks.indexOf(tableLock), "boolean := false");
  }

  private static @Nullable String tableLock(Locks.Request request) {
    Locks.TableLock mode =
        request instanceof Locks.OfRow row
            ? LockSql.aboveRow(row.table(), row.exclusive(), row.nowait())
            : ((Locks.OfTable) request).mode();
    return mode == null || request.table().kind() == Table.Kind.UNLOCKABLE
        ? null
        : LockSql.inRoutine(request.table(), mode, request.nowait());
  }

  private String hasKey(Table table, List<Slot> key) {
    return equal(table.primaryKey(), key.stream().<Expression>map(Slot::value).toList());
  }

  private String equal(List<Name> columns, List<Expression> values) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i -> PostgresDialect.quote(columns.get(i)) + " = " + code.expression(values.get(i)))
        .collect(Collectors.joining(" AND "));
  }

  private String slots(List<Slot> slots) {
    return slots.stream().map(code::slot).collect(Collectors.joining(", "));
  }
}
