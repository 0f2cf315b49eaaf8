/**
 * What each primitive means. The evaluator and the embedded engine both run this code, and
 * PostgreSQL is given SQL that does the same.
 */
@NullMarked
package io.rowhold.internal.support.primitive;

import org.jspecify.annotations.NullMarked;
