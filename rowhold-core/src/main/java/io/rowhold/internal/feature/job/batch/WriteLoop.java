package io.rowhold.internal.feature.job.batch;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.job.statement.Step;
import io.rowhold.internal.feature.procedure.interpret.RepeatedBlock;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.Parser;
import io.rowhold.internal.sql.tree.ControlStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.ProcedureStatement;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.support.spool.Spool;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recorded writes of many rows as a loop in SQL, which then runs as quickly as any other. Each
 * turn makes one row's writes in an atomic block, and fetches a record for each of its rounds.
 */
final class WriteLoop implements AutoCloseable {
  /** Stands between the fields of failures. No message can hold it. */
  private static final String SEPARATOR = Name.invented("~").text();

  private static final int FAILURE_FIELDS = 4;

  /** A timeout that undoes only its statement would be waited for again in each row. */
  @SuppressWarnings("InlineFormatString") // It reads better apart.
  private static final String TEXT =
      """
      BEGIN
        DECLARE recorded CURSOR FOR SELECT 1;
        WHILE :rows_left > 0 AND :tolerated >= 0 DO
          %s
          SET :rows_left = :rows_left - 1;
          BEGIN ATOMIC
            DECLARE UNDO HANDLER FOR SQLEXCEPTION
            BEGIN
              GET DIAGNOSTICS EXCEPTION 1 :message = MESSAGE_TEXT;
              SET :code = CAST(SQLCODE AS VARCHAR(6));
              SET :failures = :failures || :turn || :separator || SQLSTATE || :separator || :code || :separator || :message || :separator;
              SET :tolerated = CASE WHEN SQLCODE = %d THEN -1 ELSE :tolerated - 1 END;
            END;
            %s
          END;
          %s
        END WHILE;
      END""";

  private static final String ROUNDS =
      "rounds: LOOP %s IF :more = 0 THEN LEAVE rounds; END IF; %s END LOOP rounds;";

  /** Passes over what a row that has failed was still to write. */
  private static final String REST = "WHILE :more = 1 DO %s END WHILE;";

  private static final int MORE = 1;

  private final List<Shape.Site> sites;
  private final boolean repeats;

  /** The statements that must write one row, by the message that the loop signals for each. */
  private final Map<String, JobStatement> counted = new HashMap<>();

  private final Map<String, Variable> variables = new HashMap<>();
  private final List<ResultColumn> columns = new ArrayList<>();

  /** For each site, the column that says whether a row uses it. Those of its values follow. */
  private final int[] starts;

  private final RepeatedBlock block;

  WriteLoop(Shape shape, RepeatedBlock.Maker blocks) throws SQLException {
    this.sites = shape.sites();
    this.repeats = shape.repeats();
    this.starts = new int[sites.size()];
    Stream.of("rows_left", "tolerated").forEach(name -> declare(name, DataType.BIGINT));
    Stream.of("message", "code", "failures", "separator")
        .forEach(name -> declare(name, DataType.TEXT));
    variable("separator").set(SEPARATOR);
    column("turn", DataType.TEXT);
    if (repeats) {
      column("more", DataType.INTEGER);
    }
    Map<String, Statement> writes = new HashMap<>();
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < sites.size(); i++) {
      starts[i] = columns.size();
      column("uses_" + i, DataType.INTEGER);
      writes.put("write_" + i, overVariables(i));
      body.append("IF :uses_" + i + " = 1 THEN CALL write_" + i + "();");
      if (sites.get(i).exactlyOneRow()) {
        String message = "Not one row in recorded write " + i;
        counted.put(message, sites.get(i).statement());
        body.append(
            "IF ACTIVITY_COUNT <> 1 THEN SIGNAL SQLSTATE '"
                + Condition.NOT_ONE_ROW.sqlState()
                + "' SET MESSAGE_TEXT = '"
                + message
                + "'; END IF;");
      }
      body.append("END IF;\n");
    }
    Statement frame = Parser.request(text(body.toString())).get(0).statement();
    this.block =
        blocks.repeated(
            (ControlStatement.Block)
                Nodes.rewrite(
                    frame,
                    node ->
                        node instanceof ProcedureStatement.Call call
                            ? writes.get(call.procedure().name().folded())
                            : null),
            name ->
                name instanceof Expression.HostVariable host
                    ? variables.get(host.path().get(0).folded())
                    : null);
  }

  /** Whether it was made for the shape as that is now. */
  boolean fits(Shape shape) {
    return repeats == shape.repeats() && sites.equals(shape.sites());
  }

  /** Runs rows that the shape has admitted, until more have failed than are tolerated. */
  Map<Integer, SQLException> run(List<List<Step.Write>> rows, Shape shape, long tolerated)
      throws SQLException {
    variable("rows_left").set((long) rows.size());
    variable("tolerated").set(tolerated);
    variable("failures").set("");
    try (Spool recorded = new Spool()) {
      recorded.start(columns);
      for (int turn = 0; turn < rows.size(); turn++) {
        record(turn, rows.get(turn), requireNonNull(shape.places(rows.get(turn))), recorded);
      }
      block.run(recorded, record -> repeats && Objects.equals(record[MORE], 1));
    }
    return failures((String) requireNonNull(variable("failures").value()));
  }

  @Override
  public void close() {
    block.close();
  }

  private String text(String writes) {
    String fetch =
        columns.stream()
            .map(column -> ":" + column.label())
            .collect(Collectors.joining(", ", "FETCH recorded INTO ", ";"));
    return String.format(
        Locale.ROOT,
        TEXT,
        fetch,
        Condition.TIMED_OUT.number(),
        repeats ? ROUNDS.formatted(writes, fetch) : writes,
        repeats ? REST.formatted(fetch) : "");
  }

  private @Nullable Object[] blankRecord(int turn) {
    @Nullable Object[] record = new Object[columns.size()];
    record[0] = Integer.toString(turn);
    if (repeats) {
      record[MORE] = 0;
    }
    return record;
  }

  private void record(int turn, List<Step.Write> writes, int[] places, Spool recorded)
      throws SQLException {
    @Nullable Object[] record = blankRecord(turn);
    for (int i = 0; i < places.length; i++) {
      if (i > 0 && places[i] <= places[i - 1]) {
        record[MORE] = 1;
        recorded.accept(record);
        record = blankRecord(turn);
      }
      int column = starts[places[i]];
      record[column++] = 1;
      List<DataType> types = sites.get(places[i]).types();
      for (int value = 0; value < types.size(); value++) {
        if (types.get(value).kind() != DataType.Kind.UNKNOWN) {
          record[column++] = writes.get(i).values()[value];
        }
      }
    }
    recorded.accept(record);
  }

  private Map<Integer, SQLException> failures(String text) {
    List<String> fields = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf(SEPARATOR, start);
      fields.add(text.substring(start, end));
      start = end + SEPARATOR.length();
    }
    Map<Integer, SQLException> failures = new TreeMap<>();
    for (int i = 0; i < fields.size(); i += FAILURE_FIELDS) {
      String state = fields.get(i + 1);
      String message = fields.get(i + 3);
      JobStatement miscounted =
          state.equals(Condition.NOT_ONE_ROW.sqlState()) ? counted.get(message) : null;
      failures.put(
          Integer.valueOf(fields.get(i)),
          miscounted != null
              ? miscounted.notOneRow()
              : Condition.restored(message, state, Integer.parseInt(fields.get(i + 2))));
    }
    return failures;
  }

  /** A value that has always been NULL stays a constant. */
  private Statement overVariables(int site) {
    List<Expression> values = new ArrayList<>();
    for (DataType type : sites.get(site).types()) {
      String name = "value_" + site + "_" + values.size();
      if (type.kind() == DataType.Kind.UNKNOWN) {
        declare(name, sites.get(site).statement().typeOfNull(values.size()));
      } else {
        column(name, type);
      }
      values.add(new Expression.HostVariable(List.of(Name.exact(name))));
    }
    return (Statement)
        Nodes.rewrite(
            sites.get(site).statement().tree(),
            node ->
                node instanceof Expression.Placeholder placeholder
                    ? values.get(placeholder.index())
                    : null);
  }

  private void column(String name, DataType type) {
    declare(name, type);
    columns.add(new ResultColumn(name, type, true));
  }

  private void declare(String name, DataType type) {
    variables.put(name, new Variable(type, null));
  }

  private Variable variable(String name) {
    return requireNonNull(variables.get(name));
  }
}
