/** The rules for SQL that a procedure or a program of EXEC SQL gives as text. */
@NullMarked
package io.rowhold.internal.statement.dynamic;

import org.jspecify.annotations.NullMarked;
