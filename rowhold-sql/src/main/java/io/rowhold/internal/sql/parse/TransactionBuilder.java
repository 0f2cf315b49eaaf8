package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser;
import io.rowhold.internal.sql.grammar.SqlParser.BeginContext;
import io.rowhold.internal.sql.grammar.SqlParser.BeginSettingContext;
import io.rowhold.internal.sql.grammar.SqlParser.CommitContext;
import io.rowhold.internal.sql.grammar.SqlParser.DurationContext;
import io.rowhold.internal.sql.grammar.SqlParser.IsolationLevelContext;
import io.rowhold.internal.sql.grammar.SqlParser.ReleaseSavepointContext;
import io.rowhold.internal.sql.grammar.SqlParser.RollbackContext;
import io.rowhold.internal.sql.grammar.SqlParser.SavepointContext;
import io.rowhold.internal.sql.grammar.SqlParser.SetSettingsContext;
import io.rowhold.internal.sql.grammar.SqlParser.SettingContext;
import io.rowhold.internal.sql.grammar.SqlParser.TransactionStatementContext;
import io.rowhold.internal.sql.grammar.SqlParser.UserTimeoutContext;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.Query;
import io.rowhold.internal.sql.tree.Source;
import io.rowhold.internal.sql.tree.Timeout;
import io.rowhold.internal.sql.tree.TransactionStatement;
import io.rowhold.internal.sql.tree.TransactionStatement.Begin;
import io.rowhold.internal.sql.tree.TransactionStatement.Commit;
import io.rowhold.internal.sql.tree.TransactionStatement.IsolationLevel;
import io.rowhold.internal.sql.tree.TransactionStatement.Label;
import io.rowhold.internal.sql.tree.TransactionStatement.OnTimeout;
import io.rowhold.internal.sql.tree.TransactionStatement.Priority;
import io.rowhold.internal.sql.tree.TransactionStatement.ReleaseSavepoint;
import io.rowhold.internal.sql.tree.TransactionStatement.Rollback;
import io.rowhold.internal.sql.tree.TransactionStatement.RollbackTo;
import io.rowhold.internal.sql.tree.TransactionStatement.Savepoint;
import io.rowhold.internal.sql.tree.TransactionStatement.SetSession;
import io.rowhold.internal.sql.tree.TransactionStatement.SetTransaction;
import io.rowhold.internal.sql.tree.TransactionStatement.Setting;
import io.rowhold.internal.sql.tree.TransactionStatement.UserTimeout;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds transaction control and settings. */
final class TransactionBuilder {
  private TransactionBuilder() {}

  static TransactionStatement statement(TransactionStatementContext statement) {
    if (statement instanceof SqlParser.NestContext nest) {
      return nest.BT() == null
          ? new TransactionStatement.EndNested()
          : new TransactionStatement.BeginNested();
    } else if (statement instanceof SqlParser.AbortContext abort) {
      return abort(abort.abortion());
    } else if (statement instanceof RollbackContext rollback && rollback.abortion() != null) {
      return abort(rollback.abortion());
    } else if (statement instanceof BeginContext begin) {
      return begin.BEGIN() != null && begin.TRANSACTION() != null && begin.beginSetting().isEmpty()
          ? new TransactionStatement.BeginNested()
          : new Begin(begin.beginSetting().stream().map(TransactionBuilder::beginSetting).toList());
    } else if (statement instanceof CommitContext commit) {
      return new Commit(commit.RELEASE() != null);
    } else if (statement instanceof RollbackContext rollback) {
      return rollback.identifier() == null
          ? new Rollback(true)
          : new RollbackTo(Names.name(rollback.identifier()));
    } else if (statement instanceof SqlParser.PrepareTransactionContext prepare) {
      return new TransactionStatement.Prepare(
          String.valueOf(((Expression.Literal) LiteralBuilder.constant(prepare.stop)).value()));
    } else if (statement instanceof SavepointContext savepoint) {
      return new Savepoint(Names.name(savepoint.identifier()));
    } else if (statement instanceof ReleaseSavepointContext release) {
      return new ReleaseSavepoint(Names.name(release.identifier()));
    }
    SetSettingsContext set = (SetSettingsContext) statement;
    TuningBuilder.requireWord(set.WORD(), "CHARACTERISTICS");
    List<Setting> settings =
        Stream.concat(
                Stream.ofNullable(set.userTimeout()).map(TransactionBuilder::userTimeout),
                set.setting().stream().map(TransactionBuilder::setting))
            .toList();
    return set.TRANSACTION() == null || set.SESSION() != null
        ? new SetSession(settings)
        : new SetTransaction(settings);
  }

  /** The duration, or if there is none the keyword that stands in its place. */
  static Timeout timeout(@Nullable DurationContext duration, Token keyword) {
    if (duration == null) {
      return Clauses.constant(Timeout.Keyword.class, keyword);
    }
    boolean minutes = duration.MINUTES() != null || duration.MINUTE() != null;
    return new Timeout.Of(
        LiteralBuilder.simpleValue(duration.simpleValue()),
        minutes ? ChronoUnit.MINUTES : ChronoUnit.SECONDS);
  }

  private static TransactionStatement abort(SqlParser.AbortionContext abortion) {
    if (abortion.getChildCount() == 0) {
      return new Rollback(false);
    }
    Expression condition = ExpressionBuilder.optional(abortion.expression());
    if (abortion.FROM() != null) {
      Query.Item one = Query.Single.of(new Expression.Literal(1, DataType.INTEGER));
      List<Source> from = abortion.source().stream().map(SourceBuilder::source).toList();
      condition = new Expression.Exists(Query.of(Query.Select.of(List.of(one), from, condition)));
    }
    return new TransactionStatement.Abort(
        abortion.STRING() == null
            ? null
            : (String) ((Expression.Literal) LiteralBuilder.constant(abortion.start)).value(),
        condition);
  }

  private static Setting beginSetting(BeginSettingContext setting) {
    if (setting.setting() != null) {
      return setting(setting.setting());
    } else if (setting.shortLevel() != null) {
      return new IsolationLevel(Clauses.constant(Isolation.class, setting.start));
    }
    return new Priority(
        setting.variable() == null
            ? LiteralBuilder.constant(setting.start)
            : LiteralBuilder.variable(setting.variable()));
  }

  private static Setting setting(SettingContext setting) {
    if (setting.isolationLevel() != null) {
      return new IsolationLevel(level(setting.isolationLevel()));
    } else if (setting.userTimeout() != null) {
      return userTimeout(setting.userTimeout());
    } else if (setting.READ() != null) {
      return new TransactionStatement.AccessMode(setting.ONLY() != null);
    } else if (setting.simpleValue() == null) {
      return new OnTimeout(setting.QUERY() != null);
    }
    Expression value = LiteralBuilder.simpleValue(setting.simpleValue());
    return setting.LABEL() == null ? new Priority(value) : new Label(value);
  }

  private static Setting userTimeout(UserTimeoutContext timeout) {
    return new UserTimeout(timeout(timeout.duration(), timeout.stop));
  }

  private static Isolation level(IsolationLevelContext level) {
    if (level.shortLevel() != null) {
      return Clauses.constant(Isolation.class, level.start);
    } else if (level.COMMITTED() != null) {
      return Isolation.RC;
    } else if (level.UNCOMMITTED() != null) {
      return Isolation.RU;
    } else if (level.SERIALIZABLE() != null) {
      return Isolation.SERIALIZABLE;
    }
    return level.STABILITY() == null ? Isolation.RR : Isolation.CS;
  }
}
