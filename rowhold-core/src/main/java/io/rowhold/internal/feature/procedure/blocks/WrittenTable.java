package io.rowhold.internal.feature.procedure.blocks;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.engine.routine.Action;
import io.rowhold.internal.engine.routine.ArrayStatements;
import io.rowhold.internal.feature.procedure.translate.Footprint;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.statement.bind.KeyMatch;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that a loop writes: only by inserts, or only by one unique key, or only by draws. */
final class WrittenTable {
  /** How it is written. */
  enum Use {
    INSERTS,
    BY_KEY,
    DRAWS
  }

  private final Table definition;
  private final Use use;
  private final Footprint first;
  private final ArrayStatements engine;
  private final List<WriteSite> sites = new ArrayList<>();
  private boolean deletedFrom;
  private @Nullable List<Name> keyColumns;
  private @Nullable Boolean plain;

  WrittenTable(Footprint first, ArrayStatements engine) {
    this.definition = requireNonNull(first.write()).table();
    this.use = useOf(first);
    this.first = first;
    this.engine = engine;
  }

  Table definition() {
    return definition;
  }

  Use use() {
    return use;
  }

  /** The first action that writes it. */
  Footprint first() {
    return first;
  }

  List<WriteSite> sites() {
    return sites;
  }

  boolean isDeletedFrom() {
    return deletedFrom;
  }

  boolean isPlain() throws SQLException {
    if (plain == null) {
      plain = engine.isPlain(definition);
    }
    return plain;
  }

  void note(Footprint write) throws Dependence {
    Dependence.when(
        useOf(write) != use,
        write,
        "may write a row of "
            + definition.name()
            + " that line "
            + first.line().line()
            + " has written in another way");
    deletedFrom |=
        write.action() instanceof Action.Run run && run.statement() instanceof DataStatement.Delete;
  }

  void add(WriteSite site) {
    sites.add(site);
  }

  /**
   * Call it once it has its sites. Rows of two forms are not stored in the order in which they were
   * made.
   */
  void requireOrderUnseen() throws Dependence {
    boolean showsOrder =
        !definition.hooks().isEmpty()
            || sites.stream()
                .anyMatch(
                    site ->
                        site.form().statement() instanceof DataStatement.Insert insert
                            && definition.columns().stream()
                                .anyMatch(
                                    column ->
                                        column.hasDefault()
                                            && !insert.columns().contains(column.name())));
    Dependence.when(
        use == Use.INSERTS
            && showsOrder
            && sites.stream().map(WriteSite::form).distinct().count() > 1,
        first,
        "is one of several unlike inserts into "
            + definition.name()
            + ", whose triggers or defaults may show the order of its rows");
  }

  /** The key of the one row that a query reads. */
  Key keyOfRead(DataStatement.Select read, Footprint footprint) throws Dependence, SQLException {
    String what = "reads " + definition.name() + ", which line " + first.line().line() + " writes";
    if (use == Use.BY_KEY
        && Nodes.find(read, Source.class).size() == 1
        && read.query().body() instanceof Query.Select body
        && body.from().size() == 1
        && body.from().get(0) instanceof Source.Named named
        && named.name().equals(definition.name())) {
      return keyOf(named.exposedName(), body.where(), footprint, what + ",");
    }
    throw new Dependence(footprint.line(), what);
  }

  /**
   * The key that a WHERE gives, which must be the same as in every other statement on the table.
   */
  Key keyOf(Name alias, @Nullable Expression where, Footprint footprint, String what)
      throws Dependence, SQLException {
    KeyMatch match = KeyMatch.find(definition, alias, where);
    List<DataType> types = match == null ? List.of() : Key.typesOf(definition, match.columns());
    Key key = match == null ? null : Key.of(match.values(), types);
    if (match == null || key == null || (types.stream().anyMatch(DataType::isText) && !isPlain())) {
      throw new Dependence(
          footprint.line(),
          what + " other than by a whole unique key of numbers, dates or exact text");
    }
    Dependence.when(
        keyColumns != null && !keyColumns.equals(match.columns()),
        footprint,
        what + " by another key than the loop's other statements");
    keyColumns = match.columns();
    return key;
  }

  private static Use useOf(Footprint write) {
    return !(write.action() instanceof Action.Run run)
        ? Use.DRAWS
        : run.statement() instanceof DataStatement.Insert ? Use.INSERTS : Use.BY_KEY;
  }
}
