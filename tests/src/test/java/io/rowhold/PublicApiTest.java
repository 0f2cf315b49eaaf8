package io.rowhold;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What is public is kept for good, so each member is added on purpose, here. JDBC's own methods are
 * left out.
 */
class PublicApiTest {
  @Test
  void theApiIsExactlyThis() {
    assertThat(members(Session.class))
        .isEqualTo(
            "cancel close commit connect connect counter counter cursor cursorForUpdate execute job keptCursor"
                + " keptCursorForUpdate open query rollback warnings");
    assertThat(members(Row.class))
        .isEqualTo("columns get get getDate getDecimal getInt getLong getString isNull");
    assertThat(members(Cursor.class)).isEqualTo("close delete name next refresh update update");
    assertThat(members(Counter.class)).isEqualTo("next next nextText nextText on on per toString");
    assertThat(members(Metric.class))
        .isEqualTo(
            "BLOCKS BLOCK_ROWS BLOCK_SECONDS DRAW_SECONDS NUMBERS_DRAWN RETRIES STATEMENTS STATEMENT_FAILURES STATEMENT_SECONDS WAITS WAIT_SECONDS meterName total valueOf values");
    assertThat(members(Job.class))
        .isEqualTo(
            "acceptChangedQuery by commitEvery dryRun lookUp onError onProgress over run shared skipLimit stop workers");
    assertThat(members(Job.Output.class)).isEqualTo("lookUp lookUpAll query write writeOne");
    assertThat(members(Sqlca.class))
        .isEqualTo(
            "exception explain sqlca sqlcode sqlerrd sqlerrm sqlstate sqlwarn stop toString");
    assertThat(members(ExecSql.class))
        .isEqualTo(
            "btet cursor in io.rowhold.ExecSql isPrimitive isPrimitive isPrimitive member on out run typeOf value");
  }

  private static String members(Class<?> type) {
    List<Member> members =
        Stream.<Member[]>of(
                type.getDeclaredConstructors(), type.getDeclaredFields(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
            .toList();
    assertThat(members).noneMatch(member -> member.toString().contains(".internal."));
    return members.stream().map(Member::getName).sorted().collect(Collectors.joining(" "));
  }
}
