/** Batch jobs in Java. */
@NullMarked
package io.rowhold.job;

import org.jspecify.annotations.NullMarked;
