/** The embedded engine as one of Flyway's databases. */
@NullMarked
package io.rowhold.internal.adapter.flyway;

import org.jspecify.annotations.NullMarked;
