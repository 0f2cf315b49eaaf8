package io.rowhold.internal.postgres.waits;

import static java.util.Objects.requireNonNullElse;

import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.postgres.pipeline.LocalSetting;
import io.rowhold.internal.postgres.pipeline.NameTag;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import io.rowhold.internal.postgres.types.PostgresDialect;
import io.rowhold.internal.sql.tree.Name;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries a connection's session and priority in its application_name, as in {@code billing
 * rh:k3f9a1c2-7.1:127}. Every role can read that name, and PgBouncer passes it on.
 */
final class ApplicationName {
  private static final String SETTING = "application_name";
  private static final String MARK = NameTag.MARK;

  /** The server cuts a name at 63 bytes, and keeps only ASCII. */
  private static final int LONGEST = 63;

  private final Pipeline pipeline;
  private final LocalSetting setting;
  private @Nullable Contender shown;
  private String usersPart = "";

  ApplicationName(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.setting = pipeline.ledger().applicationName();
  }

  /** The connection that a backend's name stands for, if it is one of Rowhold's. */
  static Optional<Contender> read(String name, String description) {
    int mark = name.lastIndexOf(MARK);
    String[] parts = name.substring(mark < 0 ? name.length() : mark + MARK.length()).split(":", -1);
    try {
      return parts.length == 2 && parts[0].contains(".")
          ? Optional.of(Contender.own(parts[0], Integer.parseInt(parts[1]), description))
          : Optional.empty();
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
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
    }
    if (shown == null) {
      pipeline.link().setApplicationName(name(self));
      setting.noteSessionValue(literal(self));
    } else if (!tagged) {
      setting.noteSessionValue(null);
    }
    if (renamed || !self.equals(shown)) {
      setting.want(literal(self));
      shown = self;
    }
  }

  private String reported() {
    return requireNonNullElse(pipeline.link().driver().getParameterStatus(SETTING), "");
  }

  private String name(Contender self) {
    String tag = MARK + self.id() + ":" + self.priority();
    return usersPart.substring(0, Math.min(usersPart.length(), LONGEST - tag.length())) + tag;
  }

  /** SET takes no parameter, but takes a quoted name as text. */
  private String literal(Contender self) {
    return PostgresDialect.quote(Name.exact(name(self)));
  }
}
