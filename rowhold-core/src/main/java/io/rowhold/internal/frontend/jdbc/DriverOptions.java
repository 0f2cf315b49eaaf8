package io.rowhold.internal.frontend.jdbc;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.routine.LoopWay;
import io.rowhold.internal.feature.passthrough.NativeDialect;
import io.rowhold.internal.session.SessionOptions;
import io.rowhold.internal.session.SessionRuntime;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.CursorRules;
import io.rowhold.internal.sql.tree.Isolation;
import io.rowhold.internal.sql.tree.SessionMode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of one connection, from its URL and its properties. The URL's win. */
public final class DriverOptions {
  public static final String URL_PREFIX = "jdbc:rowhold:";
  public static final String LOGIN_TIMEOUT = "loginTimeout";
  private static final BigDecimal LONGEST_TIMEOUT_SECONDS = BigDecimal.valueOf(2_000_000);

  /** Rowhold's own options. The first choice is the default, where the engine has no say. */
  private enum Option {
    MODE("mode", "The session mode.", "ansi", "teradata"),
    TMODE("TMODE", "The session mode, as Teradata's driver writes it.", "ANSI", "TERA"),
    DIALECT("dialect", "The SQL dialect.", "portable", "native"),
    ISOLATION("isolation", "The isolation level.", "RC", "RR", "SERIALIZABLE", "CS", "RU"),
    CURSOR_RULES("cursorRules", "Which queries make an updatable cursor.", "extended", "strict"),
    TIMEOUT("timeout", "The longest wait for a lock, in seconds."),
    CONNECTION_NAME("connectionName", "The name of the first connection, for SET CONNECTION."),
    THREAD_BOUND("threadBound", "Whether one thread drives each transaction.", "false", "true"),
    WRITE_BEHIND(
        "writeBehind", "Whether positioned writes may be sent in blocks.", "true", "false"),
    LOOPS(
        "loops",
        "How the loops of blocks and procedures run.",
        "auto",
        "interpreter",
        "routine",
        "blocks"),
    CREATE("create", "Whether to make a missing folder.", "false", "true"),
    USER("user", "The user's name."),
    PASSWORD("password", "The user's password.");

    final String key;
    final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> choices;

    Option(String key, String description, String... choices) {
      this.key = key;
      this.description = description;
      this.choices = List.of(choices);
    }
  }

  private final String locator;

  /** The URL's options that are the engine's, as they were written. None is a password. */
  private final StringJoiner enginesQuery = new StringJoiner("&", "?", "").setEmptyValue("");

  private final Map<Option, String> own = new EnumMap<>(Option.class);
  private final Properties forEngine = new Properties();
  private final Set<String> unknown = new TreeSet<>();

  /** The URL starts with {@link #URL_PREFIX}. */
  public DriverOptions(String url, @Nullable Properties properties) throws SQLException {
    if (properties != null) {
      properties.stringPropertyNames().forEach(key -> put(key, properties.getProperty(key)));
      properties.forEach((key, value) -> put(key.toString(), value.toString()));
    }
    String[] locatorAndQuery = url.substring(URL_PREFIX.length()).split("\\?", 2);
    locator = locatorAndQuery[0];
    for (String pair :
        locatorAndQuery.length == 2 ? locatorAndQuery[1].split("&", -1) : new String[0]) {
      String[] keyAndValue = pair.split("=", 2);
      if (!pair.isEmpty()) {
        String key = decode(keyAndValue[0]);
        put(key, keyAndValue.length == 2 ? decode(keyAndValue[1]) : "");
        if (forEngine.containsKey(key) && !pair.toLowerCase(Locale.ROOT).contains("password")) {
          enginesQuery.add(pair);
        }
      }
    }
  }

  boolean namesEmbeddedEngine() {
    return locator.startsWith(Address.EMBEDDED);
  }

  public DriverPropertyInfo[] describe() {
    return Arrays.stream(Option.values())
        .map(
            option -> {
              DriverPropertyInfo info =
                  new DriverPropertyInfo(
                      option.key, option == Option.PASSWORD ? null : given(option));
              info.description = option.description;
              info.choices =
                  option.choices.isEmpty() ? null : option.choices.toArray(String[]::new);
              return info;
            })
        .toArray(DriverPropertyInfo[]::new);
  }

  /** Opens the session and its first connection. */
  SessionRuntime connect(Consumer<SQLWarning> warnings) throws SQLException {
    SessionRuntime session = new SessionRuntime(sessionOptions());
    try {
      session.connect(
          namesServer() ? locator + enginesQuery : locator,
          given(Option.CONNECTION_NAME),
          forEngine,
          isOn(Option.CREATE));
      if (!unknown.isEmpty() && !(session.environment().address() instanceof Address.Server)) {
        warnings.accept(
            Condition.BEHAVES_DIFFERENTLY.warning(
                "An embedded environment ignores the options "
                    + unknown
                    + ". Check their spelling."));
      }
      return session;
    } catch (SQLException e) {
      // Only an engine's own driver gives no error code.
      if (wantsNative() && e.getCause() instanceof SQLException own && own.getErrorCode() == 0) {
        throw own;
      }
      throw Condition.CANNOT_CONNECT.is(e)
          ? cannotConnect(String.valueOf(e.getMessage()), e.getCause())
          : e;
    }
  }

  /** Turns the native dialect on, if it is asked for or is the default. */
  Optional<NativeDialect> nativeDialect(SessionRuntime session) throws SQLException {
    boolean askedFor = choice(Option.DIALECT).equals("native");
    Optional<NativeDialect> dialect = wantsNative() ? session.speakNatively() : Optional.empty();
    if (askedFor && dialect.isEmpty()) {
      throw cannotConnect(
          "The "
              + session.engineName()
              + " engine has no native dialect. Leave out the option dialect.",
          null);
    }
    return dialect;
  }

  /** The URL that reaches the same database through the engine's own driver, less any password. */
  String enginesUrl(SessionRuntime session) throws SQLException {
    boolean asWritten = namesServer() && !locator.contains("@") && !locator.startsWith("postgres:");
    return asWritten
        ? "jdbc:" + locator + enginesQuery
        : session.driverConnection().getMetaData().getURL();
  }

  private boolean namesServer() {
    return locator.contains("://") || locator.startsWith("postgresql:");
  }

  private boolean wantsNative() throws SQLException {
    return given(Option.DIALECT) == null
        ? given(Option.MODE) == null && given(Option.TMODE) == null
        : choice(Option.DIALECT).equals("native");
  }

  private SessionOptions sessionOptions() throws SQLException {
    boolean teradata =
        choice(Option.MODE).equals("teradata") || choice(Option.TMODE).equals("TERA");

    return new SessionOptions(
        teradata ? SessionMode.TERADATA : SessionMode.ANSI,
        /* jdbc= */ true,
        Isolation.valueOf(choice(Option.ISOLATION)),
        CursorRules.valueOf(choice(Option.CURSOR_RULES).toUpperCase(Locale.ROOT)),
        /* autoCommit= */ true,
        isOn(Option.WRITE_BEHIND),
        LoopWay.valueOf(choice(Option.LOOPS).toUpperCase(Locale.ROOT)),
        timeout(),
        isOn(Option.THREAD_BOUND),
        wantsNative());
  }

  private void put(String key, String value) {
    Option option =
        Arrays.stream(Option.values())
            .filter(known -> known.key.equalsIgnoreCase(key))
            .findAny()
            .orElse(null);
    if (option == null) {
      forEngine.setProperty(key, value);
      if (!key.equals(LOGIN_TIMEOUT)) {
        unknown.add(key);
      }
    } else {
      own.put(option, value);
      if (option == Option.USER || option == Option.PASSWORD) {
        forEngine.setProperty(option.key, value);
      }
    }
  }

  private @Nullable String given(Option option) {
    return own.get(option);
  }

  private boolean isOn(Option option) throws SQLException {
    return Boolean.parseBoolean(choice(option));
  }

  /** The message leaves out the value: after a mistyped separator it holds the password. */
  private String choice(Option option) throws SQLException {
    String value = own.getOrDefault(option, option.choices.get(0));
    return option.choices.stream()
        .filter(value::equalsIgnoreCase)
        .findAny()
        .orElseThrow(() -> badValue(option, "one of " + String.join(", ", option.choices)));
  }

  private @Nullable Duration timeout() throws SQLException {
    String text = given(Option.TIMEOUT);
    if (text == null) {
      return null;
    }
    if (!text.matches("\\d{1,7}(\\.\\d{1,9})?")
        || new BigDecimal(text).compareTo(LONGEST_TIMEOUT_SECONDS) > 0) {
      throw badValue(Option.TIMEOUT, "a number of seconds from 0 to " + LONGEST_TIMEOUT_SECONDS);
    }
    return Duration.ofMillis(
        new BigDecimal(text).movePointRight(3).setScale(0, RoundingMode.CEILING).longValue());
  }

  private static String decode(String text) throws SQLException {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw cannotConnect("The URL has a '%' that starts no escape. Write it as %25.", null);
    }
  }

  private static SQLException badValue(Option option, String wanted) {
    return cannotConnect(
        "The option "
            + option.key
            + " must be "
            + wanted
            + ". In a URL, options are separated by '&'.",
        null);
  }

  private static SQLException cannotConnect(String message, @Nullable Throwable cause) {
    return Condition.CANNOT_CONNECT.errorWithState("08001", message, cause);
  }
}
