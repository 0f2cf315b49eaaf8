package io.rowhold.internal.h2.lock;

/** Something that can be locked. Equal resources are one. */
public interface Resource {
  /** Its name in a message, such as "a row of public.part". */
  String describe();

  /** The same with no key's value. */
  default String place() {
    return describe();
  }

  default boolean isTable() {
    return false;
  }
}
