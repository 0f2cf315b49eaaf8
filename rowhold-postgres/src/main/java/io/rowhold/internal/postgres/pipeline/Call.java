package io.rowhold.internal.postgres.pipeline;

import io.rowhold.internal.sql.render.Sql;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One statement to send. Its markers stand for the parameters, and then for the extras.
 *
 * @param subject the table that messages name, where the server's own name none
 */
public record Call(
    Sql sql,
    List<@Nullable Object> values,
    List<@Nullable Object> extras,
    Set<Trait> traits,
    @Nullable QualifiedName subject) {

  /** What sets a call apart. */
  public enum Trait {
    /** Its result may be of any size, and comes in pieces. */
    STREAMS,
    /** Its plan is never kept, since the best one depends on how large the table is now. */
    PLANNED_AFRESH,
    /** Planning costs more than running it, so the plan is kept from its first run on. */
    PLANNED_ONCE,
    /**
     * It writes rows that the latest savepoint locked, and goes before that is released. Under
     * another transaction id, each row would need a multixact.
     */
    FOLLOWS_LOCKS,
    /** It reads the system catalogs, and nothing else. */
    READS_CATALOG,
    /** It writes nothing, and reads no value that a counter keeps. */
    READS_NO_COUNT,

    /** It takes row locks, which need the privilege to write. */
    LOCKS_ROWS,
    /**
     * It is known to touch none of Rowhold's own tables, by itself or through the code that it sets
     * off.
     */
    AVOIDS_OWN_TABLES
  }

  public static Call of(String text, @Nullable Object... extras) {
    return new Call(new Sql(text, List.of()), List.of(), Arrays.asList(extras), Set.of(), null);
  }

  public static Call of(Sql sql, @Nullable Object[] values, @Nullable Object... extras) {
    return new Call(sql, Arrays.asList(values), Arrays.asList(extras), Set.of(), null);
  }

  public Call with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Call(sql, values, extras, more, subject);
  }

  public Call about(@Nullable QualifiedName table) {
    return new Call(sql, values, extras, traits, table);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The table that a statement writes, or the only one that it reads. */
  public static @Nullable QualifiedName subjectOf(DataStatement statement) {
    if (statement instanceof DataStatement.Write write) {
      return write.target().name();
    }
    if (statement instanceof DataStatement.Merge merge) {
      return merge.table().name();
    }
    return statement instanceof DataStatement.Select select
            && select.query().body() instanceof Query.Select body
            && body.from().size() == 1
            && body.from().get(0) instanceof Source.Named table
        ? table.name()
        : null;
  }
}
