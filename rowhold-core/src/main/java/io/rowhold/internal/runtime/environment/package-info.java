/** From a locator to an engine and the address of a database. */
@NullMarked
package io.rowhold.internal.runtime.environment;

import org.jspecify.annotations.NullMarked;
