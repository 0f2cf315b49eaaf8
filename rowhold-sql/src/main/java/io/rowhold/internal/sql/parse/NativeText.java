package io.rowhold.internal.sql.parse;

import io.rowhold.internal.sql.tree.Name;
import io.rowhold.internal.sql.tree.QualifiedName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the native dialect must know of a text: who runs it, and what it does if the engine does.
 *
 * @param name the cursor, procedure or savepoint that the claim or the effect is about
 * @param sql the text, from which open cursors learn what it writes; empty if there is none
 */
public record NativeText(Claim claim, Effect effect, @Nullable QualifiedName name, String sql) {
  public NativeText(Claim claim, Effect effect, @Nullable QualifiedName name) {
    this(claim, effect, name, "");
  }

  /** Who runs a text. */
  public enum Claim {
    ENGINE,
    ROWHOLD,
    /** DECLARE CURSOR, which both have. Only an OPEN shows that Rowhold's was meant. */
    DECLARATION,
    OPENING,
    /** Whoever has the cursor. */
    CURSOR,
    /** Whoever has the procedure. */
    PROCEDURE
  }

  /** What a text may do. Each of the first four includes those before it. */
  public enum Effect {
    QUERY,
    WRITE,
    /** SET TRANSACTION, which the release of a savepoint would take back. */
    CHARACTERISTICS,
    /** May change what a name means, or what the role may do. */
    DEFINITION,
    BEGIN,
    COMMIT,
    ROLLBACK,
    SAVEPOINT,
    ROLLBACK_TO,
    RELEASE,
    /** Several statements, of which some steer the transaction. */
    MIXED;

    public boolean steersTransaction() {
      return compareTo(DEFINITION) > 0;
    }

    /** The effect of sending both at once. */
    public Effect and(Effect other) {
      if (steersTransaction() || other.steersTransaction()) {
        return MIXED;
      }
      return compareTo(other) > 0 ? this : other;
    }
  }

  /** Never fails: what Rowhold can't read is the engine's to judge. */
  public static NativeText of(String sql) {
    return NativeTextReader.read(sql).withSql(sql);
  }

  public NativeText withSql(String text) {
    return new NativeText(claim, effect, name, text);
  }

  public static NativeText engines(Effect effect) {
    return new NativeText(Claim.ENGINE, effect, null);
  }

  public static NativeText engines(Effect effect, Name savepoint) {
    return new NativeText(Claim.ENGINE, effect, new QualifiedName(null, savepoint));
  }

  /** The name of its cursor or savepoint. */
  public Name bareName() {
    return Objects.requireNonNull(name).name();
  }
}
