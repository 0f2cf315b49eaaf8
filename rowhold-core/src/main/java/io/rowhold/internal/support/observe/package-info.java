/**
 * Tells counters, loggers and Flight Recorder what Rowhold does. Nothing here holds a value or an
 * error's message. Features call {@code Observe}.
 */
@NullMarked
package io.rowhold.internal.support.observe;

import org.jspecify.annotations.NullMarked;
