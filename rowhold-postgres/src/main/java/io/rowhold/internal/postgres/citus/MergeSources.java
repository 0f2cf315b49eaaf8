package io.rowhold.internal.postgres.citus;

import io.rowhold.internal.engine.Table;
import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.parse.EngineToken;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Nodes;
import io.rowhold.internal.sql.tree.Operator;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a MERGE into a distributed table a source that Citus handles rightly.
 *
 * <p>In a prepared statement, Citus 13.2 sends each source row to the shard of its first column,
 * whichever column is joined. So that one is made the key. The source must also name a table of the
 * cluster, so one that doesn't tests for no row of the target.
 */
final class MergeSources {
  private static final Name KEY = Name.exact("rowhold_shard_key");

  private static final Set<String> BEFORE_TARGET = Set.of("ONLY", "(");

  private static final String COLUMNS =
      "SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum";

  private final DataStatement.Merge merge;
  private final Name alias;
  private final @Nullable Name column;
  private final List<Expression> tests;

  private MergeSources(DataStatement.Merge merge, Name alias, @Nullable Name column) {
    this.merge = merge;
    this.alias = alias;
    this.column = column;
    this.tests = Expression.And.partsOf(merge.on());
  }

  /** Citus never sends the rows of any other kind of source to the shards. */
  static DataStatement.Merge fit(Pipeline pipeline, DataStatement.Merge merge) throws SQLException {
    Table.Sharding sharding = Citus.shardingOf(pipeline, merge.table().name());
    Source source =
        merge.using() instanceof Source.Derived derived && derived.alias() == null
            ? new Source.Derived(derived.query(), Name.exact("rowhold_source"), derived.columns())
            : merge.using();
    Name alias =
        source instanceof Source.Named named
            ? named.exposedName()
            : source instanceof Source.Derived derived ? derived.alias() : null;
    if (sharding == null) {
      return merge;
    }
    boolean readsCluster = false;
    for (Source.Named table : Nodes.find(source, Source.Named.class)) {
      readsCluster |= Citus.shardingOf(pipeline, table.name()) != null;
    }
    if (readsCluster && sharding.column() == null) {
      return merge;
    } else if (alias == null) {
      throw refusal(merge.table().name(), "Make its source a table or a subquery.");
    }
    return new MergeSources(withColumns(pipeline, merge), alias, sharding.column())
        .rewrite(source, readsCluster);
  }

  /** Fails for native text that merges into a table of the cluster, as it can't be rewritten. */
  static void refuseIn(Pipeline pipeline, String text) throws SQLException {
    List<EngineToken> tokens =
        text.toLowerCase(Locale.ROOT).contains("merge")
            ? EngineToken.allOf(text).orElse(List.of())
            : List.of();
    for (int at = 0; at + 3 < tokens.size(); at++) {
      if (tokens.get(at).text().equals("MERGE") && tokens.get(at + 1).text().equals("INTO")) {
        QualifiedName target = target(tokens.subList(at + 2, tokens.size()));
        if (target != null && Citus.shardingOf(pipeline, target) != null) {
          throw refusal(
              target,
              "Use INSERT ... ON CONFLICT, or a MERGE of the portable dialect with no WITH, ONLY or DO NOTHING.");
        }
      }
    }
  }

  private static @Nullable QualifiedName target(List<EngineToken> tokens) {
    List<Name> path = new ArrayList<>();
    int at = (int) tokens.stream().takeWhile(each -> BEFORE_TARGET.contains(each.text())).count();
    for (; at + 1 < tokens.size(); at += 2) {
      Optional.ofNullable(tokens.get(at).name()).ifPresent(path::add);
      if (!tokens.get(at + 1).text().equals(".")) {
        break;
      }
    }
    int last = path.size() - 1;
    return last < 0
        ? null
        : new QualifiedName(last == 0 ? null : path.get(last - 1), path.get(last));
  }

  private static SQLException refusal(QualifiedName table, String wayOut) {
    return Condition.NOT_SUPPORTED.error(
        "Citus could send the rows of this MERGE to the wrong shards of " + table + ". " + wayOut);
  }

  /** Names the columns of an INSERT that leaves them out. */
  private static DataStatement.Merge withColumns(Pipeline pipeline, DataStatement.Merge merge)
      throws SQLException {
    List<Name> all =
        pipeline.list(
            Call.of(COLUMNS, PostgresDialect.quote(merge.table().name()))
                .with(Call.Trait.READS_CATALOG),
            row -> Name.exact(row.getString(1)));
    return (DataStatement.Merge)
        Nodes.rewrite(
            merge,
            node ->
                node instanceof DataStatement.MergeInsert insert
                        && insert.columns().isEmpty()
                        && insert.values().size() <= all.size()
                    ? new DataStatement.MergeInsert(
                        insert.condition(), all.subList(0, insert.values().size()), insert.values())
                    : null);
  }

  /** Where no key is found the first column is NULL, which Citus refuses to send to any shard. */
  private DataStatement.Merge rewrite(Source source, boolean readsCluster) {
    Optional<Expression> joined =
        Stream.concat(inserted().filter(this::isOfSource), required().filter(this::isOfSource))
            .map(MergeSources::uncast)
            .findFirst();
    Optional<Expression> constant =
        joined.isPresent()
            ? Optional.empty()
            : required().filter(MergeSources::isTypedConstant).findFirst();
    Expression key =
        joined
            .or(() -> constant)
            .orElse(
                new Expression.Cast(
                    new Expression.Literal(column == null ? 0 : null, DataType.INTEGER),
                    DataType.INTEGER));
    Query rows =
        Query.of(
            Query.Select.of(
                List.of(new Query.Single(key, KEY, ""), new Query.Star(List.of(alias))),
                List.of(source),
                readsCluster ? null : hasNoTargetRow()));
    return new DataStatement.Merge(
        merge.locks(),
        merge.table(),
        new Source.Derived(rows, alias, List.of()),
        constant.isEmpty()
            ? merge.on()
            : Expression.And.of(tests.stream().map(test -> overKey(test, key)).toList()),
        merge.actions().stream()
            .map(
                action ->
                    constant.isPresent() && action instanceof DataStatement.MergeInsert insert
                        ? overKey(insert, key)
                        : action)
            .toList());
  }

  /** What the INSERT stores in the column that decides the shard. */
  private Stream<Expression> inserted() {
    return Nodes.find(merge.actions(), DataStatement.MergeInsert.class).stream()
        .flatMap(
            insert ->
                IntStream.range(0, insert.columns().size())
                    .filter(i -> insert.columns().get(i).equals(column))
                    .mapToObj(insert.values()::get));
  }

  /** What ON requires that column to equal. */
  private Stream<Expression> required() {
    return tests.stream().flatMap(test -> Stream.ofNullable(requiredBy(test)));
  }

  private @Nullable Expression requiredBy(Expression test) {
    if (column == null
        || !(test instanceof Expression.Binary equal)
        || equal.operator() != Operator.EQUAL) {
      return null;
    }
    Expression own = Expression.Reference.to(merge.table().exposedName(), column);
    return uncast(equal.left()).equals(own)
        ? equal.right()
        : uncast(equal.right()).equals(own) ? equal.left() : null;
  }

  /** Citus wants a column of the source where there is a constant. */
  private Expression overKey(Expression test, Expression constant) {
    return constant.equals(requiredBy(test)) && test instanceof Expression.Binary equal
        ? new Expression.Binary(
            Operator.EQUAL,
            equal.left().equals(constant) ? equal.right() : equal.left(),
            Expression.Reference.to(alias, KEY))
        : test;
  }

  private DataStatement.MergeAction overKey(DataStatement.MergeInsert insert, Expression constant) {
    List<Expression> values = new ArrayList<>(insert.values());
    for (int i = 0; i < insert.columns().size(); i++) {
      if (insert.columns().get(i).equals(column) && values.get(i).equals(constant)) {
        values.set(i, Expression.Reference.to(alias, KEY));
      }
    }
    return new DataStatement.MergeInsert(insert.condition(), insert.columns(), values);
  }

  private Expression hasNoTargetRow() {
    Query.Select none =
        Query.Select.of(
            List.of(Query.Single.of(new Expression.Literal(1, DataType.INTEGER))),
            List.of(new Source.Named(merge.table().name(), null)),
            new Expression.Literal(false, DataType.BOOLEAN));
    return new Expression.Not(new Expression.Exists(Query.of(none)));
  }

  private boolean isOfSource(Expression value) {
    return uncast(value) instanceof Expression.Reference name
        && name.path().equals(List.of(alias, name.last()));
  }

  /** A quoted literal or a bare marker takes its type from where it stands. */
  private static boolean isTypedConstant(Expression value) {
    boolean untyped =
        (value instanceof Expression.Literal literal && !(literal.value() instanceof Number))
            || (value instanceof Expression.Parameter input
                && input.type().kind() == DataType.Kind.UNKNOWN);
    return !untyped
        && ClusterForms.isSteady(value)
        && Nodes.find(value, Expression.Reference.class).isEmpty()
        && Nodes.find(value, Query.class).isEmpty();
  }

  private static Expression uncast(Expression value) {
    return value instanceof Expression.Cast cast ? uncast(cast.operand()) : value;
  }
}
