package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Misuse;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** What no result set supports. */
public interface ResultSetRefusals extends ResultSet {
  @Override
  default Ref getRef(int column) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default void updateRef(int column, Ref value) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default Ref getRef(String label) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default void updateRef(String label, Ref value) throws SQLException {
    throw Misuse.refusedType("Ref");
  }

  @Override
  default RowId getRowId(int column) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default void updateRowId(int column, RowId value) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default RowId getRowId(String label) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default void updateRowId(String label, RowId value) throws SQLException {
    throw Misuse.refusedType("RowId");
  }

  @Override
  default SQLXML getSQLXML(int column) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default void updateSQLXML(int column, SQLXML value) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default SQLXML getSQLXML(String label) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default void updateSQLXML(String label, SQLXML value) throws SQLException {
    throw Misuse.refusedType("SQLXML");
  }

  @Override
  default NClob getNClob(int column) throws SQLException {
    throw Misuse.refusedType("NClob");
  }

  @Override
  default NClob getNClob(String label) throws SQLException {
    throw Misuse.refusedType("NClob");
  }

  @Override
  default URL getURL(int column) throws SQLException {
    throw Misuse.refusedType("URL");
  }

  @Override
  default URL getURL(String label) throws SQLException {
    throw Misuse.refusedType("URL");
  }

  @Deprecated
  @Override
  default BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    throw Misuse.refusal("The deprecated getBigDecimal with a scale");
  }

  @Deprecated
  @Override
  default InputStream getUnicodeStream(int column) throws SQLException {
    throw Misuse.refusal("The deprecated getUnicodeStream");
  }

  @Deprecated
  @Override
  default BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    throw Misuse.refusal("The deprecated getBigDecimal with a scale");
  }

  @Deprecated
  @Override
  default InputStream getUnicodeStream(String label) throws SQLException {
    throw Misuse.refusal("The deprecated getUnicodeStream");
  }
}
