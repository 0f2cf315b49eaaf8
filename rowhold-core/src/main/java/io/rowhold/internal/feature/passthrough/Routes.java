package io.rowhold.internal.feature.passthrough;

import io.rowhold.internal.engine.DirectAccess;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.runtime.connection.Connection;
import io.rowhold.internal.runtime.connection.Requests;
import io.rowhold.internal.runtime.transaction.RequestKind;
import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.parse.NativeText;
import io.rowhold.internal.sql.parse.ParsedStatement;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.sql.tree.Statement;
import io.rowhold.internal.statement.text.ParseCache;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides who runs a text in the native dialect, where that depends on who has the cursor or the
 * procedure that it names. A declared cursor is the engine's until an OPEN, which only Rowhold has.
 */
public final class Routes {
  /** Who runs a text. */
  public enum Route {
    ENGINE,
    ROWHOLD,
    /** Rowhold first, and then the engine. */
    BOTH
  }

  /** Tells which procedures are Rowhold's. */
  public interface OwnProcedures {
    boolean has(QualifiedName name) throws SQLException;
  }

  private final Requests requests;
  private final Connection connection;
  private final OwnProcedures procedures;
  private final Declarations cursors;
  private final DirectAccess access;
  private final Set<Name> enginesCursors = new LinkedHashSet<>();

  Routes(
      Requests requests,
      Connection connection,
      OwnProcedures procedures,
      Declarations cursors,
      DirectAccess access) {
    this.requests = requests;
    this.connection = connection;
    this.procedures = procedures;
    this.cursors = cursors;
    this.access = access;
  }

  /** False while another connection is current, whose dialect is portable. */
  public boolean apply() {
    return connection.equals(requests.connections().currentIfAny());
  }

  /** The query, if it is one that Rowhold can open as a cursor. */
  public static DataStatement.@Nullable Select ownQuery(String sql) {
    return tree(sql) instanceof DataStatement.Select select && select.into().isEmpty()
        ? select
        : null;
  }

  /** Call it just before the text is run. */
  public Route of(NativeText text, String sql) throws SQLException {
    if (text.claim() == NativeText.Claim.ENGINE && apply()) {
      return Route.ENGINE;
    }
    synchronized (requests) {
      if (!apply()) {
        return Route.ROWHOLD;
      }
      return switch (text.claim()) {
        case ENGINE -> Route.ENGINE;
        case ROWHOLD -> Route.ROWHOLD;
        case DECLARATION -> declare(text.bareName(), sql);
        case OPENING -> open(text.bareName());
        case CURSOR -> hasCursor(text.bareName()) ? Route.ROWHOLD : Route.ENGINE;
        case PROCEDURE ->
            hasProcedure(Objects.requireNonNull(text.name())) ? Route.ROWHOLD : Route.ENGINE;
      };
    }
  }

  private Route declare(Name name, String sql) {
    Statement tree = tree(sql);
    if (tree instanceof CursorStatement.Declare declare && isBeyondEngine(declare)) {
      enginesCursors.remove(name);
      return Route.ROWHOLD;
    }
    enginesCursors.add(name);
    // A program that never opens its cursors may give each a new name.
    if (enginesCursors.size() > Limits.OPEN_CURSORS) {
      Name oldest = enginesCursors.iterator().next();
      enginesCursors.remove(oldest);
      cursors.find(oldest).filter(each -> !each.isOpenOn(connection)).ifPresent(cursors::remove);
    }
    return tree == null ? Route.ENGINE : Route.BOTH;
  }

  private boolean isBeyondEngine(CursorStatement.Declare declare) {
    if (declare.query() instanceof DataStatement.Select select
        && (!select.locks().isEmpty()
            || ((declare.hold() || declare.scroll()) && select.forUpdate() != null))) {
      return true;
    }
    return !declare.hold()
        && connection.commitPolicy().autoCommit()
        && !connection.transaction().isExplicit();
  }

  private Route open(Name name) throws SQLException {
    if (enginesCursors.remove(name)) {
      requests.run(
          RequestKind.READ,
          Requests.UNHEARD,
          () ->
              connection.atomically(
                  () -> {
                    access.closeCursor(name);
                    return true;
                  }));
    }
    return Route.ROWHOLD;
  }

  private boolean hasCursor(Name name) {
    return cursors
        .find(name)
        .filter(each -> !enginesCursors.contains(name) || each.isOpenOn(connection))
        .isPresent();
  }

  private boolean hasProcedure(QualifiedName name) throws SQLException {
    return access.state() != DirectAccess.State.FAILED
        && requests.run(RequestKind.READ, Requests.UNHEARD, () -> procedures.has(name));
  }

  /** Null if it is not one statement that Rowhold can read. */
  private static @Nullable Statement tree(String sql) {
    try {
      List<ParsedStatement> statements = ParseCache.parse(sql);
      return statements.size() == 1 ? statements.get(0).statement() : null;
    } catch (SQLException onlyEngineCan) {
      return null;
    }
  }
}
