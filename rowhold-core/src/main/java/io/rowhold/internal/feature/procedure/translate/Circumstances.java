package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.procedure.interpret.Activation;
import io.rowhold.internal.feature.procedure.ir.Nest;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.transaction.CommitPolicy;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.SessionMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a translation depends on besides the definitions of things. It holds for as long as
 * these stay the same.
 *
 * @param twoPhase whether reads take the locks of the isolation level
 * @param failureRollsBack whether an error that no handler takes is sure to undo the transaction
 * @param updatable the updatable cursors that are open
 * @param nest that of the loop's head
 */
public record Circumstances(
    Connection connection,
    SessionMode mode,
    @Nullable Name homeSchema,
    CursorRules rules,
    Isolation isolation,
    boolean twoPhase,
    boolean readOnly,
    boolean commitsEachStatement,
    boolean errorEndsTransaction,
    boolean failureRollsBack,
    boolean timeoutUndoesStatementOnly,
    List<Declaration> updatable,
    Nest nest) {
  public static Circumstances of(Workplace place, Activation run, Nest nest) {
    Connection connection = place.connection();
    CommitPolicy policy = connection.commitPolicy();
    return new Circumstances(
        connection,
        run.caller().mode(),
        run.caller().homeSchema(),
        run.services().cursors().rules(),
        connection.settings().isolation(),
        connection.settings().locksReads() && !connection.readsSnapshot(),
        connection.isReadOnly(),
        policy.commitsEachStatementNow(),
        policy.errorEndsTransaction(),
        policy.failedRequestRollsBack() && !run.callerHasHandlers(),
        connection.settings().timeoutUndoesStatementOnly(),
        place.cursors().updatable(),
        nest);
  }

  /** As they would be once a BT has run. */
  public Circumstances insideBt() {
    return new Circumstances(
        connection,
        mode,
        homeSchema,
        rules,
        isolation,
        twoPhase,
        readOnly,
        false,
        mode == SessionMode.TERADATA,
        false,
        timeoutUndoesStatementOnly,
        updatable,
        nest);
  }
}
