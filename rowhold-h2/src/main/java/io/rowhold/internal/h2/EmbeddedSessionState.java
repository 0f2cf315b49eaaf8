package io.rowhold.internal.h2;

import io.rowhold.internal.engine.SessionState;
import io.rowhold.internal.h2.catalog.VolatileTables;
import io.rowhold.internal.h2.definition.VolatileDefinitions;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.h2.transaction.StatementRunner;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** What an H2 session keeps between transactions. */
final class EmbeddedSessionState implements SessionState {
  private final EngineSession session;
  private final StatementRunner runner;
  private final VolatileDefinitions volatiles;
  private final Map<String, Value> variables = new HashMap<>();
  private final String firstZone;
  private @Nullable Runnable settings;

  EmbeddedSessionState(
      EngineSession session, StatementRunner runner, VolatileDefinitions volatiles) {
    this.session = session;
    this.runner = runner;
    this.volatiles = volatiles;
    firstZone = session.h2().currentTimeZone().getId();
  }

  @Override
  public void mark() {
    SessionLocal h2 = session.h2();
    String schema = h2.getCurrentSchemaName();
    String[] path =
        Stream.of(Objects.requireNonNullElse(h2.getSchemaSearchPath(), new String[0]))
            .filter(name -> !name.startsWith(VolatileTables.SCHEMA_START))
            .toArray(String[]::new);
    var zone = h2.currentTimeZone();
    variables.clear();
    for (String name : h2.getVariableNames()) {
      variables.put(name, h2.getVariable(name));
    }
    settings =
        () -> {
          if (!schema.equals(h2.getCurrentSchemaName())
              || !zone.equals(h2.currentTimeZone())
              || !Arrays.equals(
                  path, Objects.requireNonNullElse(h2.getSchemaSearchPath(), new String[0]))) {
            h2.setCurrentSchemaName(schema);
            h2.setSchemaSearchPath(path);
            h2.setTimeZone(zone);
            runner.forgetNames();
          }
          for (String name : h2.getVariableNames()) {
            h2.setVariable(name, ValueNull.INSTANCE);
          }
          variables.forEach(h2::setVariable);
        };
  }

  @Override
  public void restore() throws SQLException {
    session.run(
        () -> {
          volatiles.dropAll();
          for (org.h2.table.Table temporary : session.h2().getLocalTempTables()) {
            session.h2().removeLocalTempTable(temporary);
            runner.forgetNames();
          }
          if (settings != null) {
            settings.run();
          }
        });
  }

  @Override
  public @Nullable ZoneId changedZone() {
    String zone = session.h2().currentTimeZone().getId();
    return zone.equals(firstZone) ? null : ZoneId.of(zone, ZoneId.SHORT_IDS);
  }
}
