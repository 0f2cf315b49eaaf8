package io.rowhold.internal.feature.procedure.store;

import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Change;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.check.BlockCheck;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Position;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.CodeKind;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.ModeWords;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The procedures of an environment, as one connection sees them. They are kept as source, and what
 * is remembered of one is checked in each request and each transaction that calls it.
 */
public final class ProcedureStore {
  private static final int MOST_NAMES = 2_000;

  /** What a name means: a stored procedure, a routine of the engine's own, or nothing. */
  public record Found(@Nullable StoredProcedure procedure, boolean isEngines) {
    public StoredProcedure require(QualifiedName name) throws SQLException {
      if (procedure == null) {
        throw name.mark(
            Condition.NO_SUCH_PROCEDURE.error(
                "There is no procedure "
                    + name
                    + ". Check its spelling and schema, or create it first."));
      }
      return procedure;
    }
  }

  private record Question(QualifiedName name, @Nullable Name home, SessionMode mode) {}

  private static final class Answer {
    final Found found;
    final Freshness.@Nullable Basis basis;
    Freshness.Stamp stamp;
    long checkedIn;

    Answer(Found found, Freshness.Stamp stamp, Freshness.@Nullable Basis basis) {
      this.found = found;
      this.stamp = stamp;
      this.basis = basis;
    }
  }

  private final Connection connection;
  private final Map<Question, Answer> answers = new HashMap<>();

  public ProcedureStore(Connection connection) {
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  public Found find(QualifiedName name) throws SQLException {
    Freshness freshness = connection.freshness();
    Question question = questionOf(name);
    Answer old = answers.get(question);
    Answer answer = old != null && holds(old) ? old : look(() -> answer(question, old));
    if (answers.size() >= MOST_NAMES) {
      answers.clear();
    }
    answers.put(question, answer);
    answer.checkedIn = freshness.period();
    freshness.relyOn(answer.basis);
    return answer.found;
  }

  /** Whether a procedure is Rowhold's. A call of the engine's own costs no round trip more. */
  public boolean has(QualifiedName name) throws SQLException {
    Answer old = answers.get(questionOf(name));
    return !(old != null && old.found.isEngines() && old.stamp.isRecent())
        && find(name).procedure() != null;
  }

  private Question questionOf(QualifiedName name) {
    return new Question(name, connection.caller().homeSchema(), connection.caller().mode());
  }

  private boolean holds(Answer answer) throws SQLException {
    Freshness freshness = connection.freshness();
    Freshness.Basis basis = answer.basis;
    if (basis == null || (answer.checkedIn == freshness.period() && answer.stamp.isRecent())) {
      return answer.stamp.isRecent();
    }
    Freshness.Stamp now = freshness.uncheckedStamp();
    boolean holds = look(() -> freshness.stillHolds(basis));
    answer.stamp = now;
    return holds;
  }

  private Answer answer(Question question, @Nullable Answer old) throws SQLException {
    Freshness.Stamp stamp = connection.freshness().uncheckedStamp();
    Freshness.Basis basis =
        connection.freshness().basisOfSource(CodeKind.PROCEDURE, question.name());
    return new Answer(read(question, old == null ? null : old.found.procedure()), stamp, basis);
  }

  /** Those whose schema and name match two LIKE patterns. */
  public List<StoredProcedure> list(String schemas, String names) throws SQLException {
    return look(
        () -> {
          Map<QualifiedName, String> sources =
              connection.engine().sources(CodeKind.PROCEDURE).matching(schemas, names);
          List<StoredProcedure> all = new ArrayList<>();
          for (Map.Entry<QualifiedName, String> each : sources.entrySet()) {
            all.add(
                new StoredProcedure(
                    each.getKey(),
                    parse(each.getKey(), each.getValue(), connection.caller().mode()),
                    each.getKey().schema()));
          }
          return all;
        });
  }

  public void store(ProcedureStatement.Create create) throws SQLException {
    connection.change(
        Change.DEFINITION,
        () -> {
          QualifiedName name = create.procedure();
          if (!connection
              .engine()
              .sources(CodeKind.PROCEDURE)
              .store(connection.code().placed(name), create.source(), create.replace())) {
            throw name.mark(
                Condition.OBJECT_EXISTS.error(
                    "The procedure " + name + " exists already. Use REPLACE PROCEDURE."));
          }
          return true;
        });
  }

  /** Finds a procedure as it is now, and not as it is remembered. */
  public Found findAfresh(QualifiedName name) throws SQLException {
    answers.clear();
    return find(name);
  }

  public void drop(StoredProcedure procedure) throws SQLException {
    connection.change(
        Change.DEFINITION,
        () -> {
          connection.engine().sources(CodeKind.PROCEDURE).remove(procedure.name());
          return true;
        });
  }

  private Found read(Question question, @Nullable StoredProcedure known) throws SQLException {
    QualifiedName name = question.name();
    Map<Name, String> sources =
        connection
            .engine()
            .sources(CodeKind.PROCEDURE)
            .named(
                name.name(),
                Stream.ofNullable(name.schema() == null ? question.home() : name.schema())
                    .toList());
    if (!sources.isEmpty()) {
      Name usual = connection.engine().catalog().defaultSchema();
      Name schema = name.schema();
      if (schema == null) {
        schema =
            question.home() != null && sources.containsKey(question.home())
                ? question.home()
                : usual;
      }
      String source = sources.get(schema);
      if (source != null) {
        ProcedureStatement.Create tree =
            known != null && known.tree().source().equals(source)
                ? known.tree()
                : parse(name, source, question.mode());
        return new Found(
            new StoredProcedure(
                new QualifiedName(schema, name.name()), tree, schema.equals(usual) ? null : schema),
            false);
      }
    }
    return new Found(null, connection.engine().catalog().hasRoutine(name));
  }

  /** The source is checked again, since plain SQL can change it. */
  private static ProcedureStatement.Create parse(
      QualifiedName name, String source, SessionMode mode) throws SQLException {
    try {
      if (!(ModeWords.inMode(Parser.statement(source).statement(), mode)
          instanceof ProcedureStatement.Create create)) {
        throw Condition.SYNTAX_ERROR.error("It is no CREATE PROCEDURE.");
      }
      BlockCheck.requireNoError(BlockCheck.findings(create));
      return create;
    } catch (SQLException e) {
      throw Condition.reworded(
          Position.remove(e),
          "The stored source of "
              + name
              + " is faulty. "
              + e.getMessage()
              + " REPLACE the procedure.");
    }
  }

  /** Reads without beginning a transaction, since the procedure may want to begin its own. */
  private <T> T look(Work<T> work) throws SQLException {
    if (connection.transaction().isOpen()) {
      return connection.atomically(work);
    }
    try (Undo unused = connection.engine().transactions()::rollback) {
      return work.run();
    }
  }

  private interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
