package io.rowhold.internal.sql.parse;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.AlterCounterContext;
import io.rowhold.internal.sql.grammar.SqlParser.CacheContext;
import io.rowhold.internal.sql.grammar.SqlParser.CheckCounterContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterAssignContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterMethodContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterReportContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterResetContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterScopesContext;
import io.rowhold.internal.sql.grammar.SqlParser.CounterStatementContext;
import io.rowhold.internal.sql.grammar.SqlParser.CreateCounterContext;
import io.rowhold.internal.sql.grammar.SqlParser.DropCounterContext;
import io.rowhold.internal.sql.grammar.SqlParser.NextValuesContext;
import io.rowhold.internal.sql.grammar.SqlParser.QualifiedNameContext;
import io.rowhold.internal.sql.grammar.SqlParser.ReleaseValueContext;
import io.rowhold.internal.sql.grammar.SqlParser.RestartCounterContext;
import io.rowhold.internal.sql.grammar.SqlParser.SealedContext;
import io.rowhold.internal.sql.grammar.SqlParser.TableColumnContext;
import io.rowhold.internal.sql.grammar.SqlParser.VoidValueContext;
import io.rowhold.internal.sql.tree.CounterReport;
import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.CounterStatement.Alter;
import io.rowhold.internal.sql.tree.CounterStatement.Assign;
import io.rowhold.internal.sql.tree.CounterStatement.Check;
import io.rowhold.internal.sql.tree.CounterStatement.Create;
import io.rowhold.internal.sql.tree.CounterStatement.Drop;
import io.rowhold.internal.sql.tree.CounterStatement.Method;
import io.rowhold.internal.sql.tree.CounterStatement.NextValues;
import io.rowhold.internal.sql.tree.CounterStatement.Period;
import io.rowhold.internal.sql.tree.CounterStatement.Release;
import io.rowhold.internal.sql.tree.CounterStatement.Reset;
import io.rowhold.internal.sql.tree.CounterStatement.Resync;
import io.rowhold.internal.sql.tree.CounterStatement.TableColumn;
import io.rowhold.internal.sql.tree.CounterStatement.UsingAutonomous;
import io.rowhold.internal.sql.tree.CounterStatement.UsingColumn;
import io.rowhold.internal.sql.tree.CounterStatement.UsingMax;
import io.rowhold.internal.sql.tree.CounterStatement.UsingProcedure;
import io.rowhold.internal.sql.tree.CounterStatement.UsingRow;
import io.rowhold.internal.sql.tree.CounterStatement.UsingSequence;
import io.rowhold.internal.sql.tree.QualifiedName;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the statements that name a counter. */
final class CounterBuilder {
  private CounterBuilder() {}

  static CounterStatement statement(CounterStatementContext statement) {
    QualifiedName counter =
        Names.qualified(statement.getRuleContext(QualifiedNameContext.class, 0));
    if (statement instanceof CreateCounterContext create) {
      return create(counter, create);
    } else if (statement instanceof AlterCounterContext alter) {
      return new Alter(
          counter,
          alter.counterMethod() == null ? null : method(alter.counterMethod()),
          alter.counterFormat() == null ? null : string(alter.counterFormat().STRING()),
          alter.maxValue() == null ? null : LiteralBuilder.integer(alter.maxValue().integer()));
    } else if (statement instanceof RestartCounterContext restart) {
      return new CounterStatement.Restart(
          counter,
          PrimaryBuilder.counterArguments(restart.counterArguments()),
          LiteralBuilder.simpleValue(restart.simpleValue()));
    } else if (statement instanceof VoidValueContext voided) {
      return new CounterStatement.VoidValue(
          counter,
          ExpressionBuilder.value(voided.value(0)),
          PrimaryBuilder.counterArguments(voided.counterArguments()),
          ExpressionBuilder.value(voided.value(1)));
    } else if (statement instanceof DropCounterContext drop) {
      return new Drop(counter, drop.ifExists() != null);
    } else if (statement instanceof NextValuesContext next) {
      return new NextValues(
          counter,
          LiteralBuilder.simpleValue(next.simpleValue()),
          PrimaryBuilder.counterArguments(next.counterArguments()));
    } else if (statement instanceof ReleaseValueContext release) {
      return new Release(
          counter,
          ExpressionBuilder.value(release.value()),
          PrimaryBuilder.counterArguments(release.counterArguments()));
    }
    return statement instanceof CheckCounterContext ? new Check(counter) : new Resync(counter);
  }

  static CounterReport report(CounterReportContext report) {
    CounterReport.Kind listing =
        report.SERIES() == null ? CounterReport.Kind.VOIDS : CounterReport.Kind.SERIES;
    return new CounterReport(
        report.CHECK() == null ? listing : CounterReport.Kind.PROBLEMS,
        report.qualifiedName() == null ? null : Names.qualified(report.qualifiedName()));
  }

  private static Create create(QualifiedName counter, CreateCounterContext create) {
    CounterAssignContext assign = Clauses.once(create.counterAssign(), clause -> clause);
    return new Create(
        counter,
        create.ifNotExists() != null,
        Clauses.once(create.counterTarget(), target -> tableColumn(target.tableColumn())),
        Names.columns(Clauses.once(create.counterScopes(), CounterScopesContext::columnList)),
        requireNonNullElse(
            Clauses.once(create.counterMethod(), CounterBuilder::method), new UsingRow()),
        Clauses.once(create.startWith(), start -> LiteralBuilder.integer(start.integer())),
        Clauses.once(create.incrementBy(), step -> LiteralBuilder.integer(step.integer())),
        Clauses.once(create.maxValue(), maximum -> LiteralBuilder.integer(maximum.integer())),
        Clauses.once(create.counterFormat(), format -> string(format.STRING())),
        Clauses.once(create.counterReset(), CounterBuilder::reset),
        assign == null ? null : assign.INSERT() == null ? Assign.ON_COMMIT : Assign.ON_INSERT,
        assign == null || assign.expression() == null
            ? null
            : ExpressionBuilder.expression(assign.expression()),
        Clauses.once(create.chronological(), clause -> clause) != null,
        Names.columns(Clauses.once(create.sealed(), SealedContext::columnList)));
  }

  private static TableColumn tableColumn(TableColumnContext column) {
    return new TableColumn(
        Names.qualified(column.qualifiedName()), Names.name(column.identifier()));
  }

  private static Reset reset(CounterResetContext reset) {
    return new Reset(
        reset.period == null ? null : Clauses.constant(Period.class, reset.period),
        reset.integer() == null ? 1 : LiteralBuilder.integer(reset.integer()),
        Names.optional(reset.identifier()),
        string(reset.STRING()));
  }

  private static Method method(CounterMethodContext method) {
    QualifiedNameContext object = method.qualifiedName();
    return switch (method.kind.getType()) {
      case SqlParser.ROW -> new UsingRow();
      case SqlParser.MAX -> new UsingMax();
      case SqlParser.COLUMN -> new UsingColumn(tableColumn(method.tableColumn()));
      case SqlParser.SEQUENCE ->
          new UsingSequence(object == null ? null : Names.qualified(object), cache(method.cache()));
      case SqlParser.AUTONOMOUS ->
          new UsingAutonomous(string(method.STRING()), cache(method.cache()));
      default -> new UsingProcedure(Names.qualified(object));
    };
  }

  private static int cache(@Nullable CacheContext cache) {
    if (cache == null) {
      return 1;
    }
    long size = LiteralBuilder.integer(cache.integer());
    if (size < 1 || size > Integer.MAX_VALUE) {
      throw Refusal.syntax(
          cache.integer().start, "CACHE takes a number from 1 to " + Integer.MAX_VALUE);
    }
    return (int) size;
  }

  private static @Nullable String string(@Nullable TerminalNode string) {
    return string == null ? null : Quotes.content(string.getSymbol());
  }
}
