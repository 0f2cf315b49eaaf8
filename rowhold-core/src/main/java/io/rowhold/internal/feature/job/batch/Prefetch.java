package io.rowhold.internal.feature.job.batch;

import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.job.handle.Found;
import io.rowhold.internal.feature.job.statement.JobLink;
import io.rowhold.internal.feature.job.statement.JobStatement;
import io.rowhold.internal.feature.procedure.translate.Effects;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import io.rowhold.internal.runtime.connection.Freshness;
import io.rowhold.internal.runtime.transaction.Work;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.statement.bind.Functions;
import io.rowhold.internal.statement.bind.Input;
import io.rowhold.internal.statement.plan.StatementPlan;
import io.rowhold.internal.support.value.ValueText;
import io.rowhold.internal.support.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a job's lookups for a block of rows, and drops each answer that a write may have
 * outdated.
 */
public final class Prefetch {
  private static final int FEWEST_ROWS = 4;
  private static final int MOST_STATEMENTS = 512;

  /** A query with its own values. Those of the row are added for each. */
  @SuppressWarnings("ArrayRecordComponent") // None is compared.
  public record Lookup(JobStatement statement, @Nullable Object[] given) {}

  private final JobLink link;
  private final DataStatements data;
  private final @Nullable Workplace place;
  private final Map<String, Lookup> lookups;
  private final Map<String, Answers> answers = new HashMap<>();
  private final Map<JobStatement, Reach> reaches = new HashMap<>();
  private final Map<StatementPlan, Boolean> steady = new HashMap<>();
  private Freshness.@Nullable Stamp learntAt;

  /** The place is null if the engine has no round trips to save. */
  public Prefetch(
      JobLink link, DataStatements data, @Nullable Workplace place, Map<String, Lookup> lookups) {
    this.link = link;
    this.data = data;
    this.place = place;
    this.lookups = lookups;
  }

  public Lookup lookup(String name) throws SQLException {
    Lookup lookup = lookups.get(name);
    if (lookup == null) {
      throw Condition.NO_SUCH_OBJECT.error(
          "The job has no lookup "
              + ValueText.quote(name)
              + ". Give it one with lookUp, or use query.");
    }
    return lookup;
  }

  /**
   * Call it with no write pending. A lookup that fails here is run for each row, which then gets
   * its own error.
   */
  public void fetch(List<@Nullable Object[]> rows) throws SQLException {
    answers.clear();
    Workplace server = place;
    if (server == null || rows.size() < FEWEST_ROWS) {
      return;
    }
    if (learntAt == null || !learntAt.isRecent() || reaches.size() > MOST_STATEMENTS) {
      learntAt = link.connection().freshness().uncheckedStamp();
      reaches.clear();
      steady.clear();
    }
    for (Map.Entry<String, Lookup> lookup : lookups.entrySet()) {
      tentatively(() -> fetch(lookup.getValue(), rows, server))
          .ifPresent(found -> answers.put(lookup.getKey(), found));
    }
  }

  /** Null if the lookup must be run now. */
  public @Nullable Found find(String lookup, @Nullable Object[] values) {
    Answers known = answers.get(lookup);
    return known == null ? null : known.find(values);
  }

  /** Call it for each statement that the job's code records or runs. */
  public void note(JobStatement statement, @Nullable Object[] values) throws SQLException {
    answers.values().removeIf(Answers::isEmpty);
    if (answers.isEmpty()) {
      return;
    }
    Reach reach = reaches.get(statement);
    if (reach == null) {
      reach =
          statement.tree() instanceof DataStatement tree
              ? tentatively(
                      () ->
                          Reach.of(
                              tree,
                              data.plan(tree, statement.variables(values)),
                              Objects.requireNonNull(place)))
                  .orElse(Reach.ANYWHERE)
              : Reach.ANYWHERE;
      reaches.put(statement, reach);
    }
    for (Answers each : answers.values()) {
      each.noteChange(reach, values);
    }
  }

  /** For work that may have changed anything. */
  public void forget() {
    answers.clear();
  }

  private Answers fetch(Lookup lookup, List<@Nullable Object[]> rows, Workplace server)
      throws SQLException {
    Answers found = new Answers();
    if (!(lookup.statement.tree() instanceof DataStatement.Select query)
        || query.forUpdate() != null
        || !query.locks().isEmpty()) {
      return found;
    }
    Set<List<@Nullable Object>> seen = new HashSet<>();
    Map<List<DataType>, List<@Nullable Object[]>> byTypes = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] values = lookup.statement.values(lookup.given, row);
      if (seen.add(Arrays.asList(values))) {
        byTypes
            .computeIfAbsent(
                Arrays.stream(values).map(Values::typeOf).toList(), unused -> new ArrayList<>())
            .add(values);
      }
    }
    for (List<@Nullable Object[]> alike : byTypes.values()) {
      StatementPlan plan = data.plan(query, lookup.statement.variables(alike.get(0)));
      if (isSteady(query, plan, server)) {
        found.fetch(lookup.statement, plan, alike, server);
      }
    }
    return found;
  }

  /** Whether it changes nothing, and only a change of its tables changes its answer. */
  private boolean isSteady(DataStatement.Select query, StatementPlan plan, Workplace server)
      throws SQLException {
    Boolean known = steady.get(plan);
    if (known == null) {
      known =
          !plan.isSplit()
              && plan.usage().inputs().stream()
                  .noneMatch(
                      input -> input instanceof Input.Drawn || input instanceof Input.LastDrawn)
              && Nodes.functions(query).stream()
                  .noneMatch(function -> Functions.builtInName(function).equals("random"))
              && Effects.of(query, plan, server).all().stream()
                  .noneMatch(each -> each.lasting() || each.varies() || !each.touches().isEmpty());
      steady.put(plan, known);
    }
    return known;
  }

  private <T> Optional<T> tentatively(Work<T> work) throws SQLException {
    return link.request(
        () ->
            link.connection()
                .freshness()
                .rerunnable(
                    () ->
                        link.connection()
                            .transaction()
                            .attempt(
                                work,
                                error ->
                                    !Condition.DEFINITION_CHANGED.is(error)
                                        && (Condition.NOWAIT_REFUSED.is(error)
                                            || !Condition.of(error).rollsBackTransaction()))));
  }
}
