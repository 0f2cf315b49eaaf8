package io.rowhold.internal.postgres.waits;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Activity;
import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.postgres.pipeline.LocalSetting;
import io.rowhold.internal.postgres.pipeline.NameTag;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries a connection's session and priority in its application_name, as in {@code billing
 * rh:k3f9a1c2-7.1:127}, and after them its activity. Every role can read that name, and PgBouncer
 * passes it on.
 */
final class ApplicationName {
  private static final String SETTING = "application_name";
  private static final String MARK = NameTag.MARK;

  /** The server cuts a name at 63 bytes, and keeps only ASCII. */
  private static final int LONGEST = 63;

  /** How much of the program's name an activity can't push out. */
  private static final int SHORTEST_USERS_PART = 10;

  private final Pipeline pipeline;
  private final LocalSetting setting;
  private @Nullable Contender shown;
  private String usersPart = "";
  private Activity activity = Activity.NONE;
  private Activity shownActivity = Activity.NONE;

  ApplicationName(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.setting = pipeline.ledger().applicationName();
  }

  /** The connection that a backend's name stands for, if it is one of Rowhold's. */
  static Optional<Contender> read(String name, String description) {
    int mark = name.lastIndexOf(MARK);
    String tag = name.substring(mark < 0 ? name.length() : mark + MARK.length()).split(" ", 2)[0];
    String[] parts = tag.split(":", -1);
    try {
      return parts.length == 2 && parts[0].contains(".")
          ? Optional.of(Contender.own(parts[0], Integer.parseInt(parts[1]), description))
          : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  void describe(Activity now) {
    activity = now;
  }

  /** A rollback may have taken back a tag that was given in mid-transaction. */
  void showAtOnce(Contender self) throws SQLException {
    if (!reported().contains(MARK)) {
      shown = null;
      show(self);
    }
  }

  void show(Contender self) throws SQLException {
    if (shown == null && (pipeline.link().hasFailed() || pipeline.link().driver().isClosed())) {
      return;
    }
    String reported = reported();
    // The program may give the connection another name at any time.
    boolean tagged = reported.contains(MARK);
    boolean renamed = !tagged && !reported.equals(usersPart);
    if (renamed) {
      usersPart = reported;
      pipeline.ledger().nameTag().noteUsersPart(reported);
    }
    if (shown == null) {
      pipeline.link().setApplicationName(name(self, ""));
      setting.noteSessionValue(literal(name(self, "")));
    } else if (!tagged) {
      setting.noteSessionValue(null);
    }
    if (renamed || !self.equals(shown) || !activity.equals(shownActivity)) {
      // A program's own statements carry no command, so beside them the session's name must show
      // it.
      boolean forSession = activity.lasting() && pipeline.isShared();
      setting.want(literal(name(self, forSession ? activity.text() : "")));
      pipeline
          .ledger()
          .nameTag()
          .wantActivity(
              forSession || activity.text().isEmpty()
                  ? null
                  : literal(name(self, activity.text())));
      shown = self;
      shownActivity = activity;
    }
  }

  private String reported() {
    return requireNonNullElse(pipeline.link().driver().getParameterStatus(SETTING), "");
  }

  private String name(Contender self, String doing) {
    String tag = MARK + self.id() + ":" + self.priority();
    int room = LONGEST - tag.length();
    String words =
        doing.isEmpty()
            ? ""
            : cut(" " + printable(doing), room - Math.min(usersPart.length(), SHORTEST_USERS_PART));
    return cut(usersPart, room - words.length()) + tag + words;
  }

  private static String cut(String text, int length) {
    return text.substring(0, Math.min(text.length(), length));
  }

  /** Servers differ in what they make of other characters, and no word may pass for the tag. */
  private static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .limit(LONGEST)
        .forEach(each -> shown.append(each >= ' ' && each <= '~' ? (char) each : '?'));
    return shown.toString().replace(MARK.strip(), "rh?");
  }

  /** SET takes no parameter. */
  private static String literal(String name) {
    return PostgresDialect.writer().string(name).toSql().text();
  }
}
