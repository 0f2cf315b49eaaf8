package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.engine.SideEffects;
import io.rowhold.internal.postgres.catalog.Family;
import io.rowhold.internal.postgres.catalog.NodeTree;
import io.rowhold.internal.postgres.catalog.Relation;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Notes what one write to a table sets off at first hand. */
final class TableWrite {
  /**
   * The last words in the names of Rowhold's triggers that do nothing that can be seen before the
   * commit.
   */
  private static final Set<String> QUIET =
      Set.of("queue", "placeholder", "commit", "stored", "upsert", "gap");

  private final Lookups lookups;
  private final Findings findings;
  private final Family family;
  private final SideEffects.Event event;
  private final Set<Name> given;

  /** The columns that an UPDATE, its triggers or formulas may set. */
  private final Set<Name> changed = new HashSet<>();

  private boolean inspectsRow;

  /**
   * Prepares the inquiry.
   *
   * @param given the columns that an INSERT is sure to give, or that an UPDATE may set
   */
  TableWrite(
      Lookups lookups, Findings findings, Family family, SideEffects.Event event, Set<Name> given) {
    this.lookups = lookups;
    this.findings = findings;
    this.family = family;
    this.event = event;
    this.given = given;
  }

  void follow(boolean updateMayUseDefaults) throws SQLException {
    fireTriggers(event);
    if (event == SideEffects.Event.UPDATE) {
      changed.addAll(given);
      family.members().forEach(this::computeColumns);
    }
    // A row that moves to another partition is deleted and inserted.
    if (!Collections.disjoint(changed, family.partitionColumns())) {
      fireTriggers(SideEffects.Event.DELETE);
      fireTriggers(SideEffects.Event.INSERT);
    }
    for (Relation member : family.members()) {
      rewrite(member);
      if (event != SideEffects.Event.DELETE) {
        storeRow(member, updateMayUseDefaults);
      }
    }
    family.incomingKeys().forEach(this::cascade);
  }

  boolean inspectsRow() {
    return inspectsRow || family.head().kind() == 'v';
  }

  /**
   * The columns whose new values may clash with those of other rows. Of a view, any may.
   *
   * @param anyChanged whether other code may update the table too
   */
  Set<Name> orderedColumns(boolean anyChanged) {
    Set<Name> ordered = new HashSet<>(family.partitionColumns());
    for (Relation member : family.members()) {
      ordered.addAll(
          member.columnsWhere(
              column ->
                  member.kind() == 'v'
                      || member.indexes().stream()
                          .anyMatch(
                              index ->
                                  (index.unique() || index.excludes())
                                      && index.dependsOn(column.number()))));
      // A column also feeds an index through a generated one.
      for (Relation.Attribute column : member.attributes()) {
        if (column.generated() && ordered.contains(column.name())) {
          ordered.addAll(
              member.columnsWhere(input -> member.defaultOf(column).uses(input.number())));
        }
      }
    }
    ordered.removeIf(
        column -> event != SideEffects.Event.UPDATE || !(anyChanged || changed.contains(column)));
    return Set.copyOf(ordered);
  }

  private void fireTriggers(SideEffects.Event fired) throws SQLException {
    for (Relation member : family.members()) {
      for (Relation.Trigger trigger : member.triggers()) {
        if (trigger.firesOn(fired)
            && (fired != SideEffects.Event.UPDATE || watchesGiven(trigger, member))) {
          fire(trigger, member);
        }
      }
    }
  }

  private boolean watchesGiven(Relation.Trigger trigger, Relation table) {
    return trigger.columns().isEmpty()
        || table.attributes().stream()
            .anyMatch(
                column ->
                    trigger.columns().contains(column.number())
                        && (column.generated() || given.contains(column.name())));
  }

  private void fire(Relation.Trigger trigger, Relation table) throws SQLException {
    List<Routine> found = lookups.routines(Set.of(trigger.function()));
    if (found.isEmpty()) {
      findings.unknown = true;
    } else if (found.get(0).isRowholds()) {
      fireOwn(trigger, table);
    } else {
      findings.evaluate(trigger.condition());
      findings.addCalls(Set.of(trigger.function()));
      inspectsRow |= trigger.isForEachRow();
      if (trigger.seesAllRows()) {
        findings.touch(family);
      }
      if (trigger.mayChangeRow() && event == SideEffects.Event.UPDATE) {
        changed.addAll(RowAssignments.of(found.get(0), table));
      }
    }
  }

  /** The condition of an ASSIGN trigger tests the numbered column and nothing else. */
  private void fireOwn(Relation.Trigger trigger, Relation table) throws SQLException {
    String job = trigger.name().substring(trigger.name().lastIndexOf('_') + 1);
    Set<Name> numbered = table.columnsWhere(column -> trigger.condition().uses(column.number()));
    if (findings.asksForWrites) {
      // Of the users' tables it writes only its own row, and that of a parent which keeps the
      // count.
      for (long parent : QUIET.contains(job) ? Set.<Long>of() : lookups.countingParents(family)) {
        findings.add(new Step.Write(parent, SideEffects.Event.UPDATE, false));
      }
    } else if (job.equals("keep")) {
      inspectsRow = true;
    } else if (job.equals("number")) {
      // Rowhold fills the column only in an INSERT that names the counter's own table, and only if
      // no other trigger may change the row.
      boolean filled =
          event == SideEffects.Event.INSERT
              && !numbered.isEmpty()
              && given.containsAll(numbered)
              && !family.head().isPartition()
              && family.members().stream()
                  .flatMap(member -> member.triggers().stream())
                  .noneMatch(
                      other ->
                          !other.own()
                              && other.mayChangeRow()
                              && other.firesOn(SideEffects.Event.INSERT))
              && family.head().triggers().stream()
                  .anyMatch(own -> own.name().equals(trigger.name()));
      findings.unknown |= !filled;
    } else {
      findings.unknown |= !QUIET.contains(job);
    }
  }

  private void computeColumns(Relation table) {
    for (Relation.Attribute column : table.attributes()) {
      if (column.generated()
          && !Collections.disjoint(
              changed, table.columnsWhere(input -> table.defaultOf(column).uses(input.number())))) {
        changed.add(column.name());
      }
    }
  }

  /** Any relation that a view reads is taken for the one that is written through it. */
  private void rewrite(Relation member) throws SQLException {
    Lookups.Rewriting rewriting = lookups.rewriting(member);
    findings.unknown |= rewriting.hasRule() || "rpv".indexOf(member.kind()) < 0;
    for (NodeTree query : rewriting.queries()) {
      findings.evaluate(query.without(member.kind() == 'v' ? member.oid() : 0));
      if (member.kind() == 'v') {
        query
            .without(member.oid())
            .relations()
            .forEach(under -> findings.add(new Step.Write(under, event, true)));
      }
    }
  }

  private void storeRow(Relation table, boolean updateMayUseDefaults) {
    for (Relation.Attribute column : table.attributes()) {
      boolean usesDefault =
          event == SideEffects.Event.INSERT
              ? !given.contains(column.name())
              : updateMayUseDefaults && given.contains(column.name());
      findings.lasting |= usesDefault && column.identity();
      inspectsRow |=
          column.generated()
              && (event == SideEffects.Event.INSERT || changed.contains(column.name()));
      if (usesDefault || column.generated()) {
        findings.evaluate(table.defaultOf(column));
      }
      findings.addConversion(column.type(), usesDefault);
    }
    table.constraints().forEach(rule -> findings.evaluate(rule.condition()));
    for (Relation.Index index : table.indexes()) {
      findings.evaluate(index.expressions());
      findings.evaluate(index.predicate());
    }
  }

  /** The actions are c for CASCADE, n for SET NULL and d for SET DEFAULT. */
  private void cascade(Relation.ForeignKey key) {
    if (event == SideEffects.Event.DELETE && key.named().actsOnDelete()) {
      SideEffects.Event caused =
          key.onDelete() == 'c' ? SideEffects.Event.DELETE : SideEffects.Event.UPDATE;
      findings.add(new Step.Write(key.child(), caused, key.onDelete() == 'd'));
    } else if (key.named().actsOnUpdate()
        && !Collections.disjoint(changed, key.named().parentColumns())) {
      findings.add(new Step.Write(key.child(), SideEffects.Event.UPDATE, key.onUpdate() == 'd'));
    }
  }
}
