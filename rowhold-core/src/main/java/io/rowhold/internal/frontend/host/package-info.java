/**
 * Values, columns, cursor rows and warnings as a Java program sees them. The Java API, JDBC and
 * embedded SQL share these, so all three convert alike.
 */
@NullMarked
package io.rowhold.internal.frontend.host;

import org.jspecify.annotations.NullMarked;
