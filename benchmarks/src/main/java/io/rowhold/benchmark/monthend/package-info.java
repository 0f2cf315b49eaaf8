/** The job {@code month-end} in Java, in each way that a team might write it. */
@NullMarked
package io.rowhold.benchmark.monthend;

import org.jspecify.annotations.NullMarked;
