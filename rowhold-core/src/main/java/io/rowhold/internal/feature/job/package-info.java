/** Batch jobs whose body is Java. A worker runs one on one connection. */
@NullMarked
package io.rowhold.internal.feature.job;

import org.jspecify.annotations.NullMarked;
