package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.engine.RowSink;
import io.rowhold.internal.feature.cursor.Declaration;
import io.rowhold.internal.feature.cursor.Declarations;
import io.rowhold.internal.feature.procedure.ir.CursorDeclaration;
import io.rowhold.internal.feature.procedure.ir.Local;
import io.rowhold.internal.feature.procedure.ir.Program;
import io.rowhold.internal.feature.procedure.ir.Region;
import io.rowhold.internal.feature.procedure.ir.Scope;
import io.rowhold.internal.sql.tree.DataStatement;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import io.rowhold.internal.support.value.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables and the cursors of one run. */
public final class Frame {
  private final Variable[] locals;
  private final Variables outer;
  private final @Nullable Declarations outerCursors;
  private final SessionMode mode;
  private final Map<CursorDeclaration, Row> rows = new HashMap<>();
  private final Map<CursorDeclaration, Declaration> declarations = new HashMap<>();
  private final Map<Region, Declarations> cursors = new HashMap<>();

  /** The variables of a FOR loop, one for each column of its query. */
  public record Row(
      List<ResultColumn> columns, List<Variable> variables, Map<Name, Variable> byName)
      implements RowSink {
    @Override
    public void accept(@Nullable Object[] row) {
      for (int i = 0; i < row.length; i++) {
        variables.get(i).set(row[i]);
      }
    }
  }

  Frame(Program program, Variables outer, @Nullable Declarations outerCursors, SessionMode mode) {
    this.locals =
        program.locals().stream()
            .map(local -> new Variable(local.type(), local.traits(), null, mode))
            .toArray(Variable[]::new);
    this.outer = outer;
    this.outerCursors = outerCursors;
    this.mode = mode;
  }

  public Variable variable(Local local) {
    return locals[local.index()];
  }

  /**
   * Lets the operand of a CASE be the very variable that it names, with its type and attributes.
   */
  public void alias(Local holder, Variable variable) {
    locals[holder.index()] = variable;
  }

  /** The variables that the names of a scope stand for. */
  public Variables variables(Scope scope) {
    return new Variables() {
      @Override
      public @Nullable Variable find(Expression name) {
        Variable own = own(name, scope);
        return own != null ? own : outer.find(name);
      }

      @Override
      public @Nullable Variable findTarget(Expression name) {
        Variable own = own(name, scope);
        return own != null ? own : outer.findTarget(name);
      }
    };
  }

  /** Null until the loop's cursor has been opened. */
  public @Nullable Row row(CursorDeclaration loop) {
    return rows.get(loop);
  }

  /** Gives a FOR loop its variables. It keeps them for as long as its query has these columns. */
  public Row declareRow(CursorDeclaration loop, List<ResultColumn> columns) {
    Row row = rows.get(loop);
    if (row == null || !row.columns.equals(columns)) {
      row = new Row(columns, new ArrayList<>(), new HashMap<>());
      for (ResultColumn column : columns) {
        Variable variable = Variable.of(column, mode);
        row.variables.add(variable);
        row.byName.put(nameOf(column, loop), variable);
      }
      rows.put(loop, row);
    }
    return row;
  }

  public Declaration declaration(CursorDeclaration cursor) {
    return declarations.computeIfAbsent(
        cursor,
        unused ->
            new Declaration(
                cursor.statement(),
                variables(cursor.scope()),
                cursor.use().writtenThrough(),
                false));
  }

  /** Gives a dynamic cursor its query, unless it is open. */
  void redeclare(CursorDeclaration cursor, Declaration declaration) throws SQLException {
    cursors(cursor.owner()).add(declaration);
    declarations.put(cursor, declaration);
  }

  /** The cursors that a statement in a region can name. */
  Declarations cursors(Region region) throws SQLException {
    Declarations found = cursors.get(region);
    if (found == null) {
      found = new Declarations(region.outer() == null ? outerCursors : cursors(region.outer()));
      for (CursorDeclaration cursor : region.cursors()) {
        if (cursor.use().named()) {
          found.add(declaration(cursor));
        }
      }
      cursors.put(region, found);
    }
    return found;
  }

  void closeCursors(Region region) throws SQLException {
    for (CursorDeclaration cursor : region.cursors()) {
      declaration(cursor).close();
    }
  }

  private @Nullable Variable own(Expression expression, Scope innermost) {
    for (Scope scope = innermost; scope != null; scope = scope.outer()) {
      Name name = scope.ownName(expression);
      Variable found = name == null ? null : own(name, scope);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Variable own(Name name, Scope scope) {
    Row row = scope.row() == null ? null : rows.get(scope.row());
    if (row != null) {
      return row.byName.get(name);
    }
    Local local = scope.local(name);
    return local == null ? null : variable(local);
  }

  /** A label has lost its quotes, so the select list says whether its case counts. */
  private static Name nameOf(ResultColumn column, CursorDeclaration loop) {
    if (loop.statement().query() instanceof DataStatement.Select query
        && query.query().body() instanceof Query.Select select) {
      for (Query.Item item : select.items()) {
        if (item instanceof Query.Single single && single.name().text().equals(column.label())) {
          return single.name();
        }
      }
    }
    return Name.unquoted(column.label());
  }
}
