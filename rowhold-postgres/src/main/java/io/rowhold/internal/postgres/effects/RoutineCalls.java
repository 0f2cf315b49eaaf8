package io.rowhold.internal.postgres.effects;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Notes what calls of functions set off at first hand. */
final class RoutineCalls {
  private final Lookups lookups;
  private final Findings findings;

  RoutineCalls(Lookups lookups, Findings findings) {
    this.lookups = lookups;
    this.findings = findings;
  }

  /** Every function that a name may mean counts, whatever its arguments. */
  void followName(QualifiedName name) throws SQLException {
    Set<QualifiedName> names = Set.of(name);
    Set<Long> meant =
        lookups.named(names, Set.of()).routines().stream()
            .filter(each -> isAmong(names, each.name(), each.visible()))
            .map(Routine::oid)
            .collect(Collectors.toSet());
    findings.unknown |= meant.isEmpty();
    findings.addCalls(meant);
  }

  void follow(Set<Long> functions) throws SQLException {
    List<Routine> found = lookups.routines(functions);
    findings.unknown |= found.size() < functions.size();
    for (Routine routine : found) {
      findings.varies |= routine.varies();
      switch (routine.verdict()) {
        case LASTING -> findings.lasting = true;
        case UNKNOWN -> findings.unknown |= !(findings.asksForWrites && routine.writesNothing());
        case AS_ITS_CODE_SAYS -> followCode(routine);
        case NOTHING -> {}
      }
    }
  }

  private void followCode(Routine routine) throws SQLException {
    findings.ranCode = true;
    if (routine.ownPath()) {
      findings.leaveSearchPath();
    }
    routine.types().forEach(type -> findings.addConversion(type, false));
    findings.evaluate(routine.argumentDefaults());
    findings.evaluate(routine.body());
    Optional<SourceTokens> source = routine.tokens();
    if (source.isEmpty()) {
      findings.unknown = true;
    } else if (source.get().size() > 0) {
      followSource(source.get(), routine.language().equals("sql"), false);
    }
  }

  /**
   * Unless the caller vouches for them, the columns that an INSERT lists may get NULL or DEFAULT.
   */
  void followSource(SourceTokens source, boolean isPlainSql, boolean fillsColumns)
      throws SQLException {
    Mentions mentions = new Mentions(source, isPlainSql);
    findings.unknown |= mentions.opaque;
    findings.lasting |= mentions.sendsMessages;
    if (!findings.unknown) {
      followMentions(mentions, source.has("DEFAULT"), fillsColumns);
    }
  }

  private void followMentions(Mentions mentions, boolean mayUseDefaults, boolean fillsColumns)
      throws SQLException {
    Set<QualifiedName> called = new HashSet<>(mentions.calls);
    called.addAll(mentions.fields);
    Lookups.Candidates found = lookups.named(called, mentions.objects);
    for (Routine each : found.routines()) {
      if (isAmong(each.isBuiltIn() ? mentions.calls : called, each.name(), each.visible())) {
        findings.varies |= each.varies();
        findings.addCalls(
            each.verdict() == Routine.Verdict.NOTHING ? Set.of() : Set.of(each.oid()));
      }
    }
    lookups.implicitRoutines().forEach(each -> findings.addCalls(Set.of(each.oid())));
    Set<QualifiedName> relationNames = new HashSet<>();
    for (Lookups.Named relation : meant(mentions.objects, found.relations())) {
      findings.add(new Step.Read(relation.oid()));
      relationNames.add(relation.name());
    }
    for (Lookups.Named type : meant(mentions.objects, found.types())) {
      // Reading a relation covers its row type.
      if (!relationNames.contains(type.name())) {
        findings.addConversion(type.oid(), true);
      }
    }
    mentions.writes.forEach(
        (name, events) -> {
          List<Lookups.Named> targets = meant(Set.of(name), found.relations());
          findings.unknown |= targets.isEmpty();
          Set<Name> filled =
              fillsColumns ? mentions.listedColumns.getOrDefault(name, Set.of()) : Set.of();
          for (Lookups.Named target : targets) {
            events.forEach(
                event -> findings.add(new Step.Write(target.oid(), event, mayUseDefaults, filled)));
          }
        });
  }

  private List<Lookups.Named> meant(Set<QualifiedName> names, List<Lookups.Named> candidates) {
    return candidates.stream().filter(each -> isAmong(names, each.name(), each.visible())).toList();
  }

  private boolean isAmong(Set<QualifiedName> names, QualifiedName object, boolean visible) {
    return names.contains(object)
        || ((visible || findings.hasLeftSearchPath())
            && names.contains(new QualifiedName(null, object.name())));
  }
}
