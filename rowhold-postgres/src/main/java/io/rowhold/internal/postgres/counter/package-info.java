/** What counters need of PostgreSQL. The functions behind it are in the SQL resources. */
@NullMarked
package io.rowhold.internal.postgres.counter;

import org.jspecify.annotations.NullMarked;
