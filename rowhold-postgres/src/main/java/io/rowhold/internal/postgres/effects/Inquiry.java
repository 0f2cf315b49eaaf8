package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.WrittenTables;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.NodeTree;
import io.rowhold.internal.postgres.catalog.OwnNames;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.postgres.catalog.UserType;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Answers one question about side effects, by following each step to those that it causes. */
public final class Inquiry {
  private static final Set<String> DATA_STATEMENTS =
      Set.of("SELECT", "WITH", "VALUES", "(", "INSERT", "UPDATE", "DELETE", "MERGE");

  private final Findings findings = new Findings();
  private final Lookups lookups;
  private final RoutineCalls calls;
  private final Set<QualifiedName> updatedByCode = new HashSet<>();

  private Inquiry(Pipeline pipeline) {
    lookups = new Lookups(pipeline);
    calls = new RoutineCalls(lookups, findings);
  }

  public static SideEffects ofWrite(
      Pipeline pipeline, Table table, SideEffects.Event event, Set<Name> columns)
      throws SQLException {
    if (isPlain(table, event, columns)) {
      return SideEffects.NONE;
    }
    Inquiry inquiry = new Inquiry(pipeline);
    Optional<Family> family = inquiry.usable(inquiry.lookups.family(table.name()));
    if (family.isEmpty() || isRowholds(table.name())) {
      return SideEffects.UNKNOWN;
    }
    TableWrite write =
        new TableWrite(inquiry.lookups, inquiry.findings, family.get(), event, columns);
    write.follow(true);
    inquiry.followAll();
    return inquiry.answer(
        write.inspectsRow(),
        write.orderedColumns(inquiry.updatedByCode.contains(table.name())),
        false);
  }

  public static SideEffects ofRead(Pipeline pipeline, Table table) throws SQLException {
    if (table.kind() == Table.Kind.TABLE
        && !table.hooks().contains(Table.Hook.RULE)
        && !isRowholds(table.name())) {
      return SideEffects.NONE;
    }
    Inquiry inquiry = new Inquiry(pipeline);
    Optional<Family> family = inquiry.usable(inquiry.lookups.family(table.name()));
    if (family.isPresent()) {
      inquiry.read(family.get());
    }
    inquiry.followAll();
    if (!inquiry.findings.ranCode) {
      // A plain view only reads what its definition names.
      inquiry.findings.touches.clear();
    }
    return inquiry.answer();
  }

  public static SideEffects ofFunction(Pipeline pipeline, QualifiedName name) throws SQLException {
    Inquiry inquiry = new Inquiry(pipeline);
    inquiry.calls.followName(name);
    inquiry.followAll();
    return inquiry.answer();
  }

  /**
   * What a text of queries and writes may do. It touches the tables that it names too.
   *
   * @param fillsColumns whether each column that an INSERT lists gets a value other than NULL, if a
   *     counter numbers it
   */
  public static SideEffects ofStatements(
      Pipeline pipeline, List<EngineToken> tokens, boolean fillsColumns) throws SQLException {
    Inquiry inquiry = new Inquiry(pipeline);
    inquiry.followStatements(tokens, fillsColumns);
    return inquiry.answer();
  }

  public static Optional<WrittenTables> writtenBy(Pipeline pipeline, List<EngineToken> tokens)
      throws SQLException {
    Inquiry inquiry = new Inquiry(pipeline);
    inquiry.findings.asksForWrites = true;
    inquiry.followStatements(tokens, false);
    return inquiry.writtenTables();
  }

  public static Optional<WrittenTables> writtenBehind(
      Pipeline pipeline, Table table, Set<SideEffects.Event> events, Set<Name> columns)
      throws SQLException {
    Inquiry inquiry = new Inquiry(pipeline);
    inquiry.findings.asksForWrites = true;
    Optional<Family> family = inquiry.usable(inquiry.lookups.family(table.name()));
    for (SideEffects.Event event : family.isEmpty() ? Set.<SideEffects.Event>of() : events) {
      new TableWrite(
              inquiry.lookups,
              inquiry.findings,
              family.orElseThrow(),
              event,
              event == SideEffects.Event.UPDATE ? columns : Set.of())
          .follow(true);
    }
    inquiry.followAll();
    return inquiry.writtenTables();
  }

  private void followStatements(List<EngineToken> tokens, boolean fillsColumns)
      throws SQLException {
    SourceTokens source = new SourceTokens(tokens);
    for (int at = 0; at < source.size(); at++) {
      findings.unknown |=
          (at == 0 || source.text(at - 1).equals(";"))
              && !DATA_STATEMENTS.contains(source.text(at));
    }
    calls.followSource(source, true, fillsColumns);
    followAll();
  }

  private Optional<WrittenTables> writtenTables() {
    return findings.unknown
        ? Optional.empty()
        : Optional.of(
            new WrittenTables(
                Set.copyOf(findings.changed),
                Set.copyOf(findings.filled),
                Set.copyOf(findings.written)));
  }

  /** Whether what is known of the table proves that nothing else happens. */
  private static boolean isPlain(Table table, SideEffects.Event event, Set<Name> columns) {
    if (table.kind() != Table.Kind.TABLE
        || isRowholds(table.name())
        || !Set.of(Table.Hook.QUEUE).containsAll(table.hooks())) {
      return false;
    }
    return switch (event) {
      case DELETE -> table.referencedBy().stream().noneMatch(Table.ForeignKey::actsOnDelete);
      case INSERT ->
          table.checks().isEmpty()
              && table.columns().stream()
                  .noneMatch(
                      column ->
                          column.guarded()
                              || (column.hasDefault() && !columns.contains(column.name())));
      case UPDATE ->
          table.checks().isEmpty()
              && table.columns().stream()
                  .noneMatch(
                      column ->
                          columns.contains(column.name())
                              && (column.guarded() || column.hasDefault()));
    };
  }

  private static boolean isRowholds(QualifiedName name) {
    return Name.exact("rowhold").equals(name.schema()) || OwnNames.holdsValues(name);
  }

  private void followAll() throws SQLException {
    for (Step step = findings.next(); step != null; step = findings.next()) {
      if (step instanceof Step.Calls called) {
        calls.follow(called.functions());
      } else if (step instanceof Step.Conversion conversion) {
        lookups
            .type(conversion.type())
            .ifPresent(type -> convert(type, conversion.mayUseDefault()));
      } else if (step instanceof Step.Write write) {
        follow(write);
      } else {
        follow((Step.Read) step);
      }
    }
  }

  private void follow(Step.Read read) throws SQLException {
    Optional<Family> family = usable(lookups.family(read.relation()));
    if (family.isPresent()) {
      findings.touch(family.get());
      // A variable may be declared with the type of the row or of a column.
      family
          .get()
          .head()
          .attributes()
          .forEach(column -> findings.addConversion(column.type(), false));
      read(family.get());
    }
  }

  private void follow(Step.Write write) throws SQLException {
    Optional<Family> family = usable(lookups.family(write.relation()));
    if (family.isPresent()) {
      findings.write(family.get(), write.event());
      findings.unknown |= isRowholds(family.get().head().name());
      boolean updates = write.event() == SideEffects.Event.UPDATE;
      if (updates) {
        Stream.concat(family.get().members().stream(), family.get().ancestors().stream())
            .forEach(each -> updatedByCode.add(each.name()));
      }
      Set<Name> columns =
          updates ? family.get().head().columnsWhere(column -> true) : write.filled();
      new TableWrite(lookups, findings, family.get(), write.event(), columns)
          .follow(write.mayUseDefaults());
    }
  }

  /** A materialised view is read as it is stored. */
  private void read(Family family) throws SQLException {
    Relation head = family.head();
    if (head.kind() != 'm') {
      for (NodeTree query : lookups.rewriting(head).queries()) {
        findings.ranCode |= head.kind() != 'v';
        findings.evaluate(query.without(head.kind() == 'v' ? head.oid() : 0));
      }
    }
  }

  private void convert(UserType type, boolean mayUseDefault) {
    type.checks().forEach(findings::evaluate);
    if (mayUseDefault) {
      findings.evaluate(type.fallback());
    }
    findings.addConversion(type.base(), mayUseDefault);
    type.parts().forEach(part -> findings.addConversion(part, false));
  }

  /**
   * Nothing can be told of a foreign table, a sequence, the values of counters, or what is gone.
   */
  private Optional<Family> usable(Optional<Family> family) {
    Optional<Family> usable =
        family.filter(
            found ->
                found.members().stream()
                    .noneMatch(
                        each ->
                            each.kind() == 'f'
                                || each.kind() == 'S'
                                || OwnNames.holdsValues(each.name())));
    findings.unknown |= usable.isEmpty();
    return usable;
  }

  private SideEffects answer() {
    return answer(false, Set.of(), findings.varies);
  }

  private SideEffects answer(boolean inspectsRow, Set<Name> orderedColumns, boolean varies) {
    return findings.unknown
        ? SideEffects.UNKNOWN
        : new SideEffects(
            false,
            findings.lasting,
            inspectsRow,
            Set.copyOf(findings.touches),
            orderedColumns,
            varies);
  }
}
