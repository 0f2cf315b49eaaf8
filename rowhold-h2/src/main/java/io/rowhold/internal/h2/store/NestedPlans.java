package io.rowhold.internal.h2.store;

import io.rowhold.internal.engine.RefusalCause;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.condition.Limits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import org.h2.engine.SessionLocal;
import org.h2.index.QueryExpressionIndex;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a session's plans of derived tables, for one statement. H2 reads such a table
 * anew for each set of conditions that might reach it, and so the copies multiply with each level.
 * They must not fill the heap, which would shut the database down.
 */
public final class NestedPlans extends HashMap<Object, QueryExpressionIndex> {
  private static final long serialVersionUID = 1;

  private final transient SessionLocal session;

  /** By identity, since H2 takes all derived tables for equal. */
  private final transient IdentityHashMap<Object, Object> firstRequests = new IdentityHashMap<>();

  private long tokens;

  private NestedPlans(SessionLocal session) {
    this.session = session;
  }

  /** They hold the plans of the next statement that the session prepares. */
  public static NestedPlans beginIn(SessionLocal session) {
    NestedPlans plans = new NestedPlans(session);
    H2Privates.setNestedPlans(session, plans);
    return plans;
  }

  @Override
  public @Nullable QueryExpressionIndex get(Object request) {
    return super.get(keyOf(request));
  }

  @Override
  public @Nullable QueryExpressionIndex put(Object request, QueryExpressionIndex plan) {
    // With a timeout of H2's own, the last statement's deadline would still count.
    if (session.getQueryTimeout() == 0) {
      session.checkCanceled();
    }
    tokens += plan.getQuery() == null ? 0 : plan.getQuery().getSQLTokens().size();
    if (tokens > Limits.TOKENS) {
      throw DbException.convert(
          RefusalCause.ENGINE_LIMIT.mark(
              Condition.OVER_LIMIT.error(
                  "The embedded engine's plans for this statement's nested queries would fill the"
                      + " heap. Put some of them in a table, or give Java more with -Xmx.")));
    }
    return super.put(keyOf(request), plan);
  }

  /** H2 asks twice for a plan with no conditions: with no list of them, and with an empty one. */
  private Object keyOf(Object request) {
    int[] conditions = H2Privates.conditionsOfPlan(request);
    return conditions == null || Arrays.stream(conditions).allMatch(mask -> mask == 0)
        ? firstRequests.computeIfAbsent(H2Privates.tableOfPlan(request), table -> request)
        : request;
  }
}
