package io.rowhold.internal.precompiler;

import org.jspecify.annotations.Nullable;

/**
 * How generated Java reaches a host variable.
 *
 * @param expression reads it, and unless it is final can be assigned
 */
record HostAccess(String expression, JavaVariable variable) {
  @Nullable JavaType type() {
    return variable.type();
  }

  /** The Java expression for its class. */
  String classExpression() {
    JavaType type = type();
    return type == null
        ? "ExecSql.typeOf(ExecSql.isPrimitive(" + expression + "), " + expression + ")"
        : type.name() + ".class";
  }
}
