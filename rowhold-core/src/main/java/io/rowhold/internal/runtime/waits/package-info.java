/**
 * Finds the waits that would never end: self-waits, and deadlocks within and across environments.
 */
@NullMarked
package io.rowhold.internal.runtime.waits;

import org.jspecify.annotations.NullMarked;
