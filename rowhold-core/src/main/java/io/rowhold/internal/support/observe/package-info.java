/**
 * Tells counters, loggers and Flight Recorder what Rowhold does, through {@code Observe}, which
 * passes on no value. {@code RunWatch} tells a front end how its own procedures run.
 */
@NullMarked
package io.rowhold.internal.support.observe;

import org.jspecify.annotations.NullMarked;
