/** Fills pgjdbc's own result sets from Rowhold's cursors, for the native dialect. */
@NullMarked
package io.rowhold.internal.postgres.results;

import org.jspecify.annotations.NullMarked;
