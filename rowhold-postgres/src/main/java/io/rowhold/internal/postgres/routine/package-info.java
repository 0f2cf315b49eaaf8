/**
 * Runs a routine on the server as PL/pgSQL, with the caller's rights. Its slots go in through one
 * cursor and come back through another, so a call is one round trip and needs no privilege.
 */
@NullMarked
package io.rowhold.internal.postgres.routine;

import org.jspecify.annotations.NullMarked;
