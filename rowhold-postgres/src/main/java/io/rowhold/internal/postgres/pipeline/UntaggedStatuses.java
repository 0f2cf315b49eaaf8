package io.rowhold.internal.postgres.pipeline;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view of the settings that the server reports, with the application's name as it was given. */
final class UntaggedStatuses extends AbstractMap<String, String> {
  static final String NAME = "application_name";

  private final Map<String, String> reported;
  private final NameTag tag;

  UntaggedStatuses(Map<String, String> reported, NameTag tag) {
    this.tag = tag;
    this.reported = reported;
  }

  /** The driver's keys ignore case. */
  @Override
  public boolean containsKey(Object key) {
    return reported.containsKey(key);
  }

  @Override
  public @Nullable String get(Object key) {
    String value = reported.get(key);
    return value != null && NAME.equalsIgnoreCase((String) key) ? tag.without(value) : value;
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    Map<String, String> now = new LinkedHashMap<>(reported);
    now.computeIfPresent(NAME, (key, value) -> tag.without(value));
    return Collections.unmodifiableMap(now).entrySet();
  }
}
