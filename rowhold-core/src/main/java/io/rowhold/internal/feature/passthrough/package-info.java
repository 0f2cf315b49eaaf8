/**
 * JDBC's native dialect: SQL that the engine's own driver runs, in the same transaction as
 * Rowhold's work.
 */
@NullMarked
package io.rowhold.internal.feature.passthrough;

import org.jspecify.annotations.NullMarked;
