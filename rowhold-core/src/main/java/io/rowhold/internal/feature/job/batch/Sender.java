package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.job.statement.JobLink;
import io.rowhold.internal.feature.job.statement.RowErrors;
import io.rowhold.internal.feature.job.statement.Step;
import io.rowhold.internal.feature.procedure.interpret.RepeatedBlock;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Outcome;
import io.rowhold.internal.support.value.Rows;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends the recorded writes of rows in their order, each row's all or nothing. Call it inside a
 * request.
 */
public final class Sender implements AutoCloseable {
  /** For fewer rows a loop's calls cost more than they save. */
  private static final int FEWEST_ROWS_OF_LOOP = 8;

  private final JobLink link;
  private final DataStatements data;
  private final RepeatedBlock.@Nullable Maker blocks;
  private final Name rowStart = Name.invented("row_");
  private final Shape shape = new Shape();
  private final Map<QualifiedName, Boolean> silentProcedures = new HashMap<>();

  private @Nullable WriteLoop loop;

  /** The maker is null if the engine gains nothing by a loop. */
  public Sender(JobLink link, DataStatements data, RepeatedBlock.@Nullable Maker blocks) {
    this.link = link;
    this.data = data;
    this.blocks = blocks;
  }

  /**
   * Returns the errors of the rows that failed, by their index. It stops after one that is no row's
   * own, and once there are more than are tolerated.
   */
  public SortedMap<Integer, SQLException> send(List<List<Step.Write>> rows, long tolerated)
      throws SQLException {
    silentProcedures.clear();
    SortedMap<Integer, SQLException> failures = new TreeMap<>();
    for (int start = 0;
        start < rows.size()
            && failures.size() <= tolerated
            && failures.values().stream().allMatch(RowErrors::isOfRow); ) {
      int end = start;
      while (blocks != null
          && rows.size() >= FEWEST_ROWS_OF_LOOP
          && end < rows.size()
          && suitsLoop(rows.get(end))
          && shape.admit(rows.get(end))) {
        end++;
      }
      int first = start;
      if (end - start >= FEWEST_ROWS_OF_LOOP) {
        loop()
            .run(rows.subList(start, end), shape, tolerated - failures.size())
            .forEach((turn, error) -> failures.put(first + turn, error));
        start = end;
      } else {
        sendAlone(rows.get(start++)).ifPresent(error -> failures.put(first, error));
      }
    }
    return failures;
  }

  /** Begins a row whose writes go at once. */
  public void openRow() throws SQLException {
    link.connection().transaction().beginAtomicBlock(rowStart);
  }

  public void closeRow(boolean undo) throws SQLException {
    link.connection().transaction().endAtomicBlock(rowStart, undo);
  }

  /** Sends writes of the open row. Those of one statement go together. */
  public void sendNow(List<Step.Write> writes) throws SQLException {
    for (int start = 0; start < writes.size(); ) {
      Step.Write write = writes.get(start);
      int end = start + 1;
      while (end < writes.size()
          && writes.get(end).statement().equals(write.statement())
          && !writes.get(end).exactlyOneRow()) {
        end++;
      }
      if (end - start > 2
          && !write.exactlyOneRow()
          && write.statement().tree() instanceof DataStatement statement) {
        data.writeAll(
            statement, writes.subList(start, end).stream().map(Step.Write::variables).toList());
        start = end;
        continue;
      }
      Outcome outcome = link.run(write.statement().tree(), write.variables());
      outcome.results().forEach(Rows::close);
      if (write.exactlyOneRow() && outcome.count() != 1) {
        throw write.statement().notOneRow();
      }
      start++;
    }
  }

  @Override
  public void close() {
    if (loop != null) {
      loop.close();
      loop = null;
    }
  }

  private Optional<SQLException> sendAlone(List<Step.Write> writes) throws SQLException {
    openRow();
    try {
      sendNow(writes);
    } catch (SQLException e) {
      if (!RowErrors.isOfRow(e)) {
        return Optional.of(e);
      }
      closeRow(true);
      return Optional.of(e);
    }
    closeRow(false);
    return Optional.empty();
  }

  /**
   * A loop has no place for what a CALL gives back, and a NUL would have the server refuse all its
   * rows.
   */
  private boolean suitsLoop(List<Step.Write> writes) throws SQLException {
    for (Step.Write write : writes) {
      if (write.statement().tree() instanceof ProcedureStatement.Call call
          && !isSilent(call.procedure())) {
        return false;
      }
      for (Object value : write.values()) {
        if (value instanceof String text && text.indexOf(0) >= 0) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isSilent(QualifiedName procedure) throws SQLException {
    Boolean silent = silentProcedures.get(procedure);
    if (silent == null) {
      silent = Objects.requireNonNull(blocks).givesNothingBack(procedure);
      silentProcedures.put(procedure, silent);
    }
    return silent;
  }

  private WriteLoop loop() throws SQLException {
    if (loop == null || !loop.fits(shape)) {
      close();
      loop = new WriteLoop(shape, Objects.requireNonNull(blocks));
    }
    return loop;
  }
}
