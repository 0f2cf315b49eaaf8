package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.sql.condition.Limits;
import io.rowhold.internal.sql.parse.JdbcEscapes;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The answers of {@link DatabaseMetaData} that are the same on every engine. */
final class Capabilities {
  private Capabilities() {}

  /** Null if the method is the engine's to answer. */
  static @Nullable Object answer(String method, @Nullable Object[] arguments) {
    return switch (method) {
      case "getDatabaseProductName", "getDriverName" -> "Rowhold";
      case "getDatabaseProductVersion", "getDriverVersion" -> Version.MAJOR + "." + Version.MINOR;
      case "getDatabaseMajorVersion", "getDriverMajorVersion" -> Version.MAJOR;
      case "getDatabaseMinorVersion", "getDriverMinorVersion" -> Version.MINOR;
      case "getJDBCMajorVersion" -> 4;
      case "getJDBCMinorVersion" -> 3;
      case "getSQLStateType" -> DatabaseMetaData.sqlStateSQL;
      case "getDefaultTransactionIsolation" -> Connection.TRANSACTION_READ_COMMITTED;
      case "getResultSetHoldability" -> ResultSet.CLOSE_CURSORS_AT_COMMIT;
      case "getRowIdLifetime" -> RowIdLifetime.ROWID_UNSUPPORTED;
      case "getMaxStatementLength" -> Limits.TEXT_LENGTH;
      case "getMaxCursorNameLength", "getMaxStatements" -> 0;
      case "getIdentifierQuoteString" -> "\"";
      case "getExtraNameCharacters" -> "";
      case "getNumericFunctions" -> String.join(",", JdbcEscapes.NUMERIC_FUNCTIONS);
      case "getStringFunctions" -> String.join(",", JdbcEscapes.STRING_FUNCTIONS);
      case "getSystemFunctions" -> String.join(",", JdbcEscapes.SYSTEM_FUNCTIONS);
      case "getTimeDateFunctions" -> String.join(",", JdbcEscapes.DATE_FUNCTIONS);
      case "supportsTransactionIsolationLevel" ->
          isAmong(
              arguments[0],
              Connection.TRANSACTION_READ_UNCOMMITTED,
              Connection.TRANSACTION_READ_COMMITTED,
              Connection.TRANSACTION_REPEATABLE_READ,
              Connection.TRANSACTION_SERIALIZABLE);
      case "supportsResultSetHoldability" ->
          isAmong(
              arguments[0], ResultSet.HOLD_CURSORS_OVER_COMMIT, ResultSet.CLOSE_CURSORS_AT_COMMIT);
      case "supportsResultSetType" ->
          isAmong(arguments[0], ResultSet.TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE);
      case "supportsResultSetConcurrency" ->
          isAmong(arguments[0], ResultSet.TYPE_FORWARD_ONLY)
              ? isAmong(arguments[1], ResultSet.CONCUR_READ_ONLY, ResultSet.CONCUR_UPDATABLE)
              : isAmong(arguments[0], ResultSet.TYPE_SCROLL_INSENSITIVE)
                  && isAmong(arguments[1], ResultSet.CONCUR_READ_ONLY);
      // An updatable result set gives each row as it is now.
      case "ownUpdatesAreVisible",
          "ownDeletesAreVisible",
          "othersUpdatesAreVisible",
          "othersDeletesAreVisible" ->
          isAmong(arguments[0], ResultSet.TYPE_FORWARD_ONLY);
      default -> yesOrNo(method);
    };
  }

  private static @Nullable Boolean yesOrNo(String method) {
    return switch (method) {
      case "supportsPositionedUpdate",
          "supportsPositionedDelete",
          "supportsSelectForUpdate",
          "supportsTransactions",
          "supportsMultipleTransactions",
          "supportsSavepoints",
          "supportsStoredProcedures",
          "supportsBatchUpdates",
          "supportsGetGeneratedKeys",
          "supportsMultipleResultSets",
          "supportsMultipleOpenResults",
          "supportsOpenCursorsAcrossCommit",
          "supportsOpenStatementsAcrossCommit",
          "supportsOpenStatementsAcrossRollback",
          "storesLowerCaseIdentifiers",
          "supportsMixedCaseQuotedIdentifiers",
          "locatorsUpdateCopy" ->
          true;
      case "ownInsertsAreVisible",
          "othersInsertsAreVisible",
          "updatesAreDetected",
          "deletesAreDetected",
          "insertsAreDetected",
          "supportsOpenCursorsAcrossRollback",
          "autoCommitFailureClosesAllResultSets",
          "dataDefinitionCausesTransactionCommit",
          "dataDefinitionIgnoredInTransactions",
          "supportsStoredFunctionsUsingCallSyntax",
          "allProceduresAreCallable",
          "supportsNamedParameters",
          "supportsRefCursors",
          "supportsStatementPooling",
          "generatedKeyAlwaysReturned",
          "supportsConvert",
          "supportsSharding",
          "supportsCatalogsInDataManipulation",
          "supportsCatalogsInProcedureCalls",
          "supportsCatalogsInTableDefinitions",
          "supportsCatalogsInIndexDefinitions",
          "supportsCatalogsInPrivilegeDefinitions",
          "storesUpperCaseIdentifiers",
          "storesMixedCaseIdentifiers",
          "supportsMixedCaseIdentifiers",
          "storesUpperCaseQuotedIdentifiers",
          "storesLowerCaseQuotedIdentifiers",
          "storesMixedCaseQuotedIdentifiers" ->
          false;
      default -> null;
    };
  }

  private static boolean isAmong(@Nullable Object argument, Integer... constants) {
    return Arrays.asList(constants).contains(argument);
  }
}
