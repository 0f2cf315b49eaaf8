package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.CloseCursorContext;
import io.rowhold.internal.sql.grammar.SqlParser.CursorHeadContext;
import io.rowhold.internal.sql.grammar.SqlParser.CursorStatementContext;
import io.rowhold.internal.sql.grammar.SqlParser.DeclareCursorContext;
import io.rowhold.internal.sql.grammar.SqlParser.FetchCursorContext;
import io.rowhold.internal.sql.grammar.SqlParser.FetchDirectionContext;
import io.rowhold.internal.sql.grammar.SqlParser.OpenCursorContext;
import io.rowhold.internal.sql.grammar.SqlParser.RefetchCursorContext;
import io.rowhold.internal.sql.tree.CursorStatement;
import io.rowhold.internal.sql.tree.CursorStatement.Close;
import io.rowhold.internal.sql.tree.CursorStatement.Declare;
import io.rowhold.internal.sql.tree.CursorStatement.Fetch;
import io.rowhold.internal.sql.tree.CursorStatement.Open;
import io.rowhold.internal.sql.tree.CursorStatement.Refetch;
import io.rowhold.internal.sql.tree.Statement;

/** Builds the statements that declare, open, move and close a cursor. */
final class CursorBuilder {
  private CursorBuilder() {}

  static CursorStatement statement(CursorStatementContext statement) {
    if (statement instanceof DeclareCursorContext declare) {
      return declare(declare.cursorHead(), DataBuilder.cursorQuery(declare.cursorQuery()));
    } else if (statement instanceof OpenCursorContext open) {
      return new Open(
          Names.name(open.identifier()),
          open.KEEP() != null,
          ExpressionBuilder.list(open.expressions()));
    } else if (statement instanceof FetchCursorContext fetch) {
      FetchDirectionContext direction = fetch.fetchDirection();
      return new Fetch(
          Names.name(fetch.identifier()),
          direction == null
              ? CursorStatement.Direction.NEXT
              : Clauses.constant(CursorStatement.Direction.class, direction.kind),
          direction == null ? null : LiteralBuilder.optionalValue(direction.simpleValue()),
          LiteralBuilder.targets(fetch.into()));
    } else if (statement instanceof RefetchCursorContext refetch) {
      return new Refetch(Names.name(refetch.identifier()), LiteralBuilder.targets(refetch.into()));
    }
    return new Close(Names.name(((CloseCursorContext) statement).identifier()));
  }

  static Declare declare(CursorHeadContext head, Statement query) {
    if (returns(head)) {
      throw Refusal.unsupported(
          head.cursorReturn().start, "WITH RETURN outside a procedure or a block");
    }
    return new Declare(Names.name(head.identifier()), scrolls(head), holds(head), query);
  }

  static boolean scrolls(CursorHeadContext head) {
    return head.SCROLL() != null && head.NO() == null;
  }

  static boolean holds(CursorHeadContext head) {
    return head.cursorHold() != null && head.cursorHold().WITH() != null;
  }

  static boolean returns(CursorHeadContext head) {
    return head.cursorReturn() != null && head.cursorReturn().WITH() != null;
  }
}
