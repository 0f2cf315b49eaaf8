/** Queue tables: making them, SELECT AND CONSUME, and waiting for a row. */
@NullMarked
package io.rowhold.internal.feature.queue;

import org.jspecify.annotations.NullMarked;
