/**
 * The working parts of embedded SQL's runtime: host variables, arrays of BULK statements, and each
 * thread's session.
 */
@NullMarked
package io.rowhold.internal.frontend.execsql;

import org.jspecify.annotations.NullMarked;
