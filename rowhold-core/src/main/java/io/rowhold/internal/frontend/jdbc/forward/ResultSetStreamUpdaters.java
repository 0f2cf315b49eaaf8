package io.rowhold.internal.frontend.jdbc.forward;

import io.rowhold.internal.frontend.host.Streams;
import java.io.InputStream;
import java.io.Reader;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Leads every updater that takes a stream to {@code updateObject}. */
public interface ResultSetStreamUpdaters extends ResultSet {
  @Override
  default void updateAsciiStream(int column, @Nullable InputStream stream) throws SQLException {
    updateObject(column, Streams.ascii(stream, Streams.ALL));
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream stream) throws SQLException {
    updateObject(label, Streams.ascii(stream, Streams.ALL));
  }

  @Override
  default void updateAsciiStream(int column, @Nullable InputStream stream, int length)
      throws SQLException {
    updateObject(column, Streams.ascii(stream, length));
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream stream, int length)
      throws SQLException {
    updateObject(label, Streams.ascii(stream, length));
  }

  @Override
  default void updateAsciiStream(int column, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(column, Streams.ascii(stream, length));
  }

  @Override
  default void updateAsciiStream(String label, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(label, Streams.ascii(stream, length));
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream stream) throws SQLException {
    updateObject(column, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream stream) throws SQLException {
    updateObject(label, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream stream, int length)
      throws SQLException {
    updateObject(column, Streams.bytes(stream, length));
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream stream, int length)
      throws SQLException {
    updateObject(label, Streams.bytes(stream, length));
  }

  @Override
  default void updateBinaryStream(int column, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(column, Streams.bytes(stream, length));
  }

  @Override
  default void updateBinaryStream(String label, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(label, Streams.bytes(stream, length));
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader stream) throws SQLException {
    updateObject(column, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader stream) throws SQLException {
    updateObject(label, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader stream, int length)
      throws SQLException {
    updateObject(column, Streams.text(stream, length));
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader stream, int length)
      throws SQLException {
    updateObject(label, Streams.text(stream, length));
  }

  @Override
  default void updateCharacterStream(int column, @Nullable Reader stream, long length)
      throws SQLException {
    updateObject(column, Streams.text(stream, length));
  }

  @Override
  default void updateCharacterStream(String label, @Nullable Reader stream, long length)
      throws SQLException {
    updateObject(label, Streams.text(stream, length));
  }

  @Override
  default void updateNCharacterStream(int column, @Nullable Reader stream) throws SQLException {
    updateObject(column, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateNCharacterStream(String label, @Nullable Reader stream) throws SQLException {
    updateObject(label, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateNCharacterStream(int column, @Nullable Reader stream, long length)
      throws SQLException {
    updateObject(column, Streams.text(stream, length));
  }

  @Override
  default void updateNCharacterStream(String label, @Nullable Reader stream, long length)
      throws SQLException {
    updateObject(label, Streams.text(stream, length));
  }

  @Override
  default void updateBlob(int column, @Nullable InputStream stream) throws SQLException {
    updateObject(column, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void updateBlob(String label, @Nullable InputStream stream) throws SQLException {
    updateObject(label, Streams.bytes(stream, Streams.ALL));
  }

  @Override
  default void updateBlob(int column, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(column, Streams.bytes(stream, length));
  }

  @Override
  default void updateBlob(String label, @Nullable InputStream stream, long length)
      throws SQLException {
    updateObject(label, Streams.bytes(stream, length));
  }

  @Override
  default void updateClob(int column, @Nullable Reader stream) throws SQLException {
    updateObject(column, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateClob(String label, @Nullable Reader stream) throws SQLException {
    updateObject(label, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateClob(int column, @Nullable Reader stream, long length) throws SQLException {
    updateObject(column, Streams.text(stream, length));
  }

  @Override
  default void updateClob(String label, @Nullable Reader stream, long length) throws SQLException {
    updateObject(label, Streams.text(stream, length));
  }

  @Override
  default void updateNClob(int column, @Nullable Reader stream) throws SQLException {
    updateObject(column, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateNClob(String label, @Nullable Reader stream) throws SQLException {
    updateObject(label, Streams.text(stream, Streams.ALL));
  }

  @Override
  default void updateNClob(int column, @Nullable Reader stream, long length) throws SQLException {
    updateObject(column, Streams.text(stream, length));
  }

  @Override
  default void updateNClob(String label, @Nullable Reader stream, long length) throws SQLException {
    updateObject(label, Streams.text(stream, length));
  }
}
