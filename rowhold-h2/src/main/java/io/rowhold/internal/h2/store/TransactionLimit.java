package io.rowhold.internal.h2.store;

import io.rowhold.internal.sql.condition.Condition;
import java.sql.SQLException;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.tx.TransactionStore;
import org.jspecify.annotations.Nullable;

/**
 * How many transactions can be open in one database. H2 allows 255, unless a system property says
 * otherwise at the moment when it is first used in the JVM.
 */
public final class TransactionLimit {
  private static final String PROPERTY = "h2.maxOpenTransactions";
  private static final int WANTED = 16_383;
  private static final String UNDO_LOG = TransactionStore.UNDO_LOG_NAME_PREFIX + ".";

  private TransactionLimit() {}

  /** It has no effect if the program has set the property, or has used H2 by itself already. */
  static void raise() {
    if (System.getProperty(PROPERTY) == null) {
      System.setProperty(PROPERTY, String.valueOf(WANTED));
      try {
        allows(1);
      } finally {
        System.clearProperty(PROPERTY);
      }
    }
  }

  /** The error to give instead, if this one comes from the limit. */
  public static @Nullable SQLException explain(SQLException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof MVStoreException refusal
          && refusal.getErrorCode() == DataUtils.ERROR_TOO_MANY_OPEN_TRANSACTIONS) {
        return Condition.OVER_LIMIT.error(
            "The embedded engine has as many open transactions as it can. End some, or start Java"
                + " with a higher -D"
                + PROPERTY
                + ".",
            error);
      }
    }
    return null;
  }

  static int highestOpenIn(MVStore store) {
    return store.getMapNames().stream()
        .filter(name -> name.startsWith(UNDO_LOG) && store.hasData(name))
        .mapToInt(name -> Integer.parseInt(name.substring(UNDO_LOG.length())))
        .max()
        .orElse(0);
  }

  /** H2 would throw away the undo log of a transaction beyond its limit, and keep the rows. */
  static void requireRoomFor(int transaction, Object database) throws SQLException {
    if (transaction > 0 && !allows(transaction)) {
      throw Condition.CANNOT_CONNECT.error(
          "The database in "
              + database
              + " stopped with more open transactions than H2 can undo in"
              + " this JVM. Start Java with -D"
              + PROPERTY
              + "="
              + Math.max(transaction, WANTED)
              + ".");
    }
  }

  private static boolean allows(int transactions) {
    try (MVStore empty = MVStore.open(null)) {
      new TransactionStore(empty).setMaxTransactionId(transactions);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
