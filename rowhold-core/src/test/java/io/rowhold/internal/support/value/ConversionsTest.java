package io.rowhold.internal.support.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.DataType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  @ParameterizedTest
  @CsvSource({"1.005, 1.01", "-1.005, -1.01", "1.004, 1.00", "7, 7.00", "999.994, 999.99"})
  void aDecimalIsRoundedHalfAwayFromZero(BigDecimal given, BigDecimal stored) throws SQLException {
    assertThat(Conversions.assign(given, DataType.decimal(5, 2))).isEqualTo(stored);
  }

  @Test
  void aNumberThatDoesNotFitIsRefused() {
    assertRefused(new BigDecimal("999.995"), DataType.decimal(5, 2), Condition.NUMERIC_OVERFLOW);
    assertRefused(32_768, DataType.of(DataType.Kind.SMALLINT), Condition.NUMERIC_OVERFLOW);
    assertRefused(Double.NaN, DataType.INTEGER, Condition.NUMERIC_OVERFLOW);
    assertRefused(new BigDecimal("1e999999999"), DataType.DECIMAL, Condition.NUMERIC_OVERFLOW);
  }

  @Test
  void textIsPaddedAndLosesOnlyBlanks() throws SQLException {
    DataType three = DataType.of(DataType.Kind.CHAR, 3);
    assertThat(Conversions.assign("a", three)).isEqualTo("a  ");
    assertThat(Conversions.assign("abc  ", three)).isEqualTo("abc");
    assertRefused("abcd", three, Condition.STRING_TOO_LONG);
  }

  @Test
  void lengthCountsCharactersAndNotJavaChars() throws SQLException {
    String two = Character.toString(0x1F600).repeat(2);
    assertThat(Conversions.assign(two, DataType.of(DataType.Kind.VARCHAR, 2))).isEqualTo(two);
  }

  @Test
  void roundingATimestampMayChangeItsYear() throws SQLException {
    LocalDateTime late = LocalDateTime.parse("2030-12-31T23:59:59.5");
    assertThat(Conversions.assign(late, DataType.of(DataType.Kind.TIMESTAMP, 0)))
        .isEqualTo(LocalDateTime.parse("2031-01-01T00:00"));
  }

  @Test
  void textIsReadAsTheWantedTypeButADateIsNoNumber() throws SQLException {
    assertThat(Conversions.assign(" 42 ", DataType.INTEGER)).isEqualTo(42);
    assertThat(Conversions.assign("2031-01-31", DataType.DATE))
        .isEqualTo(LocalDate.of(2031, 1, 31));
    assertRefused(LocalDate.EPOCH, DataType.INTEGER, Condition.INVALID_VALUE);
  }

  private static void assertRefused(Object value, DataType type, Condition condition) {
    assertThatThrownBy(() -> Conversions.assign(value, type))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(condition.sqlState()));
  }
}
