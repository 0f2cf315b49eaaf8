package io.rowhold.internal.frontend.jdbc;

import static java.util.Objects.requireNonNull;

import io.rowhold.internal.feature.inspection.Inspection;
import io.rowhold.internal.frontend.jdbc.forward.JdbcTypes;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.ProcedureStatement.Parameter;
import io.rowhold.internal.sql.tree.QualifiedName;
import io.rowhold.internal.support.value.Conversions;
import io.rowhold.internal.support.value.ResultColumn;
import io.rowhold.internal.support.value.Rows;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds Rowhold's procedures to what the engine's driver lists, in the columns that JDBC prescribes.
 */
final class ProcedureCatalog {
  private static final List<ResultColumn> PROCEDURES =
      columns(
          "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS #PROCEDURE_TYPE SPECIFIC_NAME");
  private static final List<ResultColumn> PARAMETERS =
      columns(
          "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME #COLUMN_TYPE #DATA_TYPE TYPE_NAME #PRECISION #LENGTH"
              + " #SCALE #RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH"
              + " #ORDINAL_POSITION IS_NULLABLE SPECIFIC_NAME");
  private static final Comparator<@Nullable Object[]> BY_NAME =
      Comparator.<@Nullable Object[], String>comparing(row -> String.valueOf(row[1]))
          .thenComparing(row -> String.valueOf(row[2]));
  private static final String ANY = "%";

  private final JdbcConnection connection;
  private final @Nullable String catalog;
  private final String schemas;
  private final String names;

  /** The schemas and the names are LIKE patterns, and null stands for any. */
  ProcedureCatalog(
      JdbcConnection connection,
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names) {
    this.connection = connection;
    this.catalog = catalog;
    this.schemas = Objects.requireNonNullElse(schemas, ANY);
    this.names = Objects.requireNonNullElse(names, ANY);
  }

  ResultSet procedures() throws SQLException {
    List<@Nullable Object[]> rows =
        ofEngine(PROCEDURES, driver -> driver.getMetaData().getProcedures(catalog, schemas, names));
    String database = connection.getCatalog();
    for (QualifiedName procedure : own(database).keySet()) {
      String name = procedure.name().text();
      rows.add(
          new @Nullable Object[] {
            database,
            schemaOf(procedure),
            name,
            null,
            null,
            null,
            null,
            DatabaseMetaData.procedureNoResult,
            name
          });
    }
    return sorted(PROCEDURES, rows);
  }

  ResultSet parameters(@Nullable String pattern) throws SQLException {
    String wanted = Objects.requireNonNullElse(pattern, ANY);
    List<@Nullable Object[]> rows =
        ofEngine(
            PARAMETERS,
            driver -> driver.getMetaData().getProcedureColumns(catalog, schemas, names, wanted));
    String database = connection.getCatalog();
    for (Map.Entry<QualifiedName, List<Parameter>> procedure : own(database).entrySet()) {
      int position = 0;
      for (Parameter parameter : procedure.getValue()) {
        position++;
        if (wanted.equals(ANY) || matches(parameter.name().folded(), wanted)) {
          rows.add(row(database, procedure.getKey(), parameter, position));
        }
      }
    }
    return sorted(PARAMETERS, rows);
  }

  private static @Nullable Object[] row(
      @Nullable String database, QualifiedName procedure, Parameter parameter, int position) {
    int direction =
        switch (parameter.direction()) {
          case IN -> DatabaseMetaData.procedureColumnIn;
          case OUT -> DatabaseMetaData.procedureColumnOut;
          case INOUT -> DatabaseMetaData.procedureColumnInOut;
        };
    DataType type = parameter.type();
    JdbcTypes.Description described = JdbcTypes.describe(type);
    String name = procedure.name().text();
    return new @Nullable Object[] {
      database,
      schemaOf(procedure),
      name,
      parameter.name().folded(),
      direction,
      described.code(),
      JdbcTypes.name(type),
      described.precision(),
      null,
      JdbcTypes.scale(type),
      type.isNumber() ? 10 : null,
      DatabaseMetaData.procedureNullable,
      null,
      null,
      null,
      null,
      null,
      position,
      "YES",
      name
    };
  }

  private Map<QualifiedName, List<Parameter>> own(@Nullable String database) throws SQLException {
    return catalog == null || catalog.equals(database)
        ? connection.session().procedures(schemas, names)
        : Map.of();
  }

  /** The engine decides, so that this pattern means what the others do. */
  private boolean matches(String name, String pattern) throws SQLException {
    return connection
        .session()
        .inspect(
            driver -> {
              try (PreparedStatement test =
                  driver.prepareStatement("SELECT 1 WHERE CAST(? AS VARCHAR) LIKE ?")) {
                test.setString(1, name);
                test.setString(2, pattern);
                return test.executeQuery().next();
              }
            });
  }

  private List<@Nullable Object[]> ofEngine(
      List<ResultColumn> columns, Inspection<ResultSet> listing) throws SQLException {
    return connection
        .session()
        .inspect(
            driver -> {
              List<@Nullable Object[]> rows = new ArrayList<>();
              try (ResultSet listed = listing.read(driver)) {
                while (listed.next()) {
                  @Nullable Object[] row = new Object[columns.size()];
                  for (int i = 0; i < row.length; i++) {
                    row[i] = Conversions.assign(listed.getString(i + 1), columns.get(i).type());
                  }
                  rows.add(row);
                }
              }
              return rows;
            });
  }

  private static ResultSet sorted(List<ResultColumn> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    rows.sort(BY_NAME);
    return new ScrollingResultSet(Rows.of(columns, rows), Long.MAX_VALUE, null);
  }

  private static String schemaOf(QualifiedName procedure) {
    return requireNonNull(procedure.schema()).text();
  }

  /** A label after # is that of a number. */
  private static List<ResultColumn> columns(String labels) {
    return Stream.of(labels.split(" ", -1))
        .map(
            label ->
                new ResultColumn(
                    label.replace("#", ""),
                    label.startsWith("#") ? DataType.INTEGER : DataType.TEXT,
                    true))
        .toList();
  }
}
