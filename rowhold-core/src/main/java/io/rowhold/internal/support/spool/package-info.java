/** Rows kept for later, in memory while they are few and then in a temporary file. */
@NullMarked
package io.rowhold.internal.support.spool;

import org.jspecify.annotations.NullMarked;
