package io.rowhold.internal.feature.counter.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowhold.internal.sql.tree.CounterStatement;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
  private static final List<Name> SCOPES = List.of(Name.unquoted("branch"));
  private static final List<String> BRANCH = List.of("B7");

  @ParameterizedTest
  @CsvSource({
    "{N}, 42",
    "{N:1}, 42",
    "INV-{YYYY}-{N:5}, INV-2031-00042",
    "{YY}{MM}{DD}{N:3}/{branch}, 310209042/B7"
  })
  void aNumberIsPrintedAndFoundAgain(String text, String printed) throws SQLException {
    Format format = Format.parse(text, SCOPES, 1);
    assertThat(format.print(42, BRANCH, LocalDate.of(2031, 2, 9))).isEqualTo(printed);
    assertThat(format.numberIn(printed, BRANCH)).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource({
    "INV, must hold the number once",
    "{N}{N}, must hold the number once",
    "{N, has a brace with no partner",
    "{N:19}, needs a width from 1 to 18",
    "{N}{shop}, unknown field {shop}"
  })
  void aBadFormatIsRefusedWithItsReason(String text, String reason) {
    assertThatThrownBy(() -> Format.parse(text, SCOPES, 1)).hasMessageContaining(reason);
  }

  @Test
  void monthsAreToldApartOnlyWithTheirYear() throws SQLException {
    assertThat(Format.parse("{MM}{N}", SCOPES, 1).tellsApart(CounterStatement.Period.MONTHLY))
        .isFalse();
    assertThat(Format.parse("{YY}{MM}{N}", SCOPES, 1).tellsApart(CounterStatement.Period.MONTHLY))
        .isTrue();
  }
}
