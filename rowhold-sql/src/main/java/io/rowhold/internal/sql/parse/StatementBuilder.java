package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.grammar.SqlParser.StatementContext;
import io.rowhold.internal.sql.tree.DropJob;
import io.rowhold.internal.sql.tree.Show;
import io.rowhold.internal.sql.tree.Statement;

/** Hands a statement to the builder of its topic. */
final class StatementBuilder {
  private StatementBuilder() {}

  static Statement statement(StatementContext statement) {
    if (statement.account() != null) {
      return AccountBuilder.statement(statement.account());
    } else if (statement.dataStatement() != null) {
      return DataBuilder.statement(statement.dataStatement());
    } else if (statement.cursorStatement() != null) {
      return CursorBuilder.statement(statement.cursorStatement());
    } else if (statement.transactionStatement() != null) {
      return TransactionBuilder.statement(statement.transactionStatement());
    } else if (statement.connectionStatement() != null) {
      return ConnectionBuilder.statement(statement.connectionStatement());
    } else if (statement.counterReport() != null) {
      return CounterBuilder.report(statement.counterReport());
    } else if (statement.counterStatement() != null) {
      return CounterBuilder.statement(statement.counterStatement());
    } else if (statement.procedureStatement() != null) {
      return ProcedureBuilder.statement(statement.procedureStatement());
    } else if (statement.codeStatement() != null) {
      return CodeBuilder.statement(statement.codeStatement());
    } else if (statement.definition() != null) {
      return DefinitionBuilder.definition(statement.definition());
    } else if (statement.sessionSetting() != null) {
      return DefinitionBuilder.setting(statement.sessionSetting());
    } else if (statement.setTimeZone() != null) {
      return ZoneBuilder.setting(statement.setTimeZone());
    } else if (statement.help() != null) {
      return HelpBuilder.help(statement.help());
    } else if (statement.tuning() != null) {
      return TuningBuilder.statement(statement.tuning());
    } else if (statement.nativeStep() != null) {
      return NativeStatements.onPurpose(statement.nativeStep());
    } else if (statement.dropJob() != null) {
      return new DropJob(
          LiteralBuilder.simpleValue(statement.dropJob().simpleValue()),
          statement.dropJob().EXISTS() != null);
    } else if (statement.load() != null) {
      return TransferBuilder.load(statement.load());
    } else if (statement.unload() != null) {
      return TransferBuilder.unload(statement.unload());
    }
    return Clauses.constant(Show.class, statement.show().subject);
  }
}
