/** Round trips: what is queued for the next one, and how one is run, cancelled and fails. */
@NullMarked
package io.rowhold.internal.postgres.pipeline;

import org.jspecify.annotations.NullMarked;
