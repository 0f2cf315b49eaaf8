package io.rowhold.internal.frontend.host;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;
import javax.sql.rowset.serial.SerialBlob;

/** A BLOB in the heap, which a program fills and then gives as a value. SerialBlob can't grow. */
public final class NewBlob implements Blob {
  private byte[] bytes = new byte[0];
  private int length;

  @Override
  public long length() {
    return length;
  }

  @Override
  public byte[] getBytes(long position, int count) throws SQLException {
    Misuse.requireNotNegative(count, "length");
    int start = indexOf(position);
    return Arrays.copyOfRange(bytes, start, start + Math.min(count, length - start));
  }

  @Override
  public InputStream getBinaryStream() {
    return new ByteArrayInputStream(bytes, 0, length);
  }

  @Override
  public InputStream getBinaryStream(long position, long count) throws SQLException {
    return new ByteArrayInputStream(getBytes(position, (int) Math.min(count, length)));
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    return new SerialBlob(getBytes(1, length)).position(pattern, start);
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    return position(pattern.getBytes(1, (int) pattern.length()), start);
  }

  @Override
  public int setBytes(long position, byte[] source) throws SQLException {
    return setBytes(position, source, 0, source.length);
  }

  @Override
  public int setBytes(long position, byte[] source, int offset, int count) throws SQLException {
    put(indexOf(position), source, offset, count);
    return count;
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    int start = indexOf(position);
    return new OutputStream() {
      private int next = start;

      @Override
      public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] source, int offset, int count) {
        put(next, source, offset, count);
        next += count;
      }
    };
  }

  @Override
  public void truncate(long shorter) throws SQLException {
    length = indexOf(shorter + 1);
  }

  @Override
  public void free() {
    bytes = new byte[0];
    length = 0;
  }

  private void put(int start, byte[] source, int offset, int count) {
    if (start + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(start + count, 2 * bytes.length));
    }
    System.arraycopy(source, offset, bytes, start, count);
    length = Math.max(length, start + count);
  }

  private int indexOf(long position) throws SQLException {
    if (position < 1 || position > length + 1L) {
      throw Misuse.wrongArgument(
          "A BLOB of " + length + " bytes has no position " + position + ".");
    }
    return (int) position - 1;
  }
}
