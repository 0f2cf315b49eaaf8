/** A job's statements, and its way into the session. */
@NullMarked
package io.rowhold.internal.feature.job.statement;

import org.jspecify.annotations.NullMarked;
