package io.rowhold.internal.engine;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.Set;

/**
 * What an engine does by itself when a statement runs: triggers, cascades, policies, defaults and
 * the functions behind them. It may say more than will happen, and never less.
 *
 * @param unknown it may do anything. The other flags are then true, and the sets say nothing
 * @param lasting running it, undoing it and running it again can be told from running it once, as
 *     when it draws from a sequence. Its order among other lasting work can be told too
 * @param inspectsRow a user's row trigger or a generated column sees the row, and may change or
 *     drop it
 * @param touches the tables and views that it may read or write, with their partitions and parents.
 *     The statement's own table is among them only if such code touches it, or if a trigger sees
 *     where the statement begins and ends. Checks of foreign keys don't count
 * @param orderedColumns those that an UPDATE or its triggers may set, and that feed a unique index,
 *     an exclusion constraint or the partition key, so that the order of rows may decide whether it
 *     fails. A deferrable constraint counts like any other
 * @param varies a function or a view may give another value each time, as by random()
 */
public record SideEffects(
    boolean unknown,
    boolean lasting,
    boolean inspectsRow,
    Set<QualifiedName> touches,
    Set<Name> orderedColumns,
    boolean varies) {
  public SideEffects(
      boolean unknown,
      boolean lasting,
      boolean inspectsRow,
      Set<QualifiedName> touches,
      Set<Name> orderedColumns) {
    this(unknown, lasting, inspectsRow, touches, orderedColumns, unknown);
  }

  public static final SideEffects NONE = new SideEffects(false, false, false, Set.of(), Set.of());
  public static final SideEffects UNKNOWN = new SideEffects(true, true, true, Set.of(), Set.of());

  public enum Event {
    INSERT,
    UPDATE,
    DELETE
  }
}
