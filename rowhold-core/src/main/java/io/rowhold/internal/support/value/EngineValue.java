package io.rowhold.internal.support.value;

/** A value of a type that only its engine knows, in the engine's text form. */
public record EngineValue(String typeName, String text) {
  @Override
  public String toString() {
    return text;
  }
}
