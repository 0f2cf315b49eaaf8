/** What those on call can see: events, logs, metrics and labels. */
@NullMarked
package io.rowhold.watching;

import org.jspecify.annotations.NullMarked;
