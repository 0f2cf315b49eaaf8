package io.rowhold.internal.feature.transfer.delivery;

import java.sql.SQLException;

/** Hears of refused rows, in the order of the file. To end the load, it throws. */
public interface Refusals {
  void add(RefusedRow row) throws SQLException;
}
