package io.rowhold.internal.engine;

/**
 * What a connection says that it is doing, for whoever watches the engine.
 *
 * @param lasting whether it holds for the session, and not just for one transaction
 */
public record Activity(String text, boolean lasting) {
  public static final Activity NONE = new Activity("", true);
}
