/**
 * Decides when a loop goes to the server and by which way, makes the calls, and explains that
 * choice.
 */
@NullMarked
package io.rowhold.internal.feature.procedure.server;

import org.jspecify.annotations.NullMarked;
