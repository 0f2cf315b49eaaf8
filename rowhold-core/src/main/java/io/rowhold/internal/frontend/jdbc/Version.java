package io.rowhold.internal.frontend.jdbc;

/** The version that the driver reports. A test holds it to the build's. */
public final class Version {
  public static final int MAJOR = 0;
  public static final int MINOR = 1;

  private Version() {}
}
