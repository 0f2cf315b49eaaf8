/**
 * Reads the system catalogs. A new connection pays for planning each query, so the queries are
 * plain scans, those for rare features run only when needed, and the reasoning is done in Java.
 */
@NullMarked
package io.rowhold.internal.postgres.catalog;

import org.jspecify.annotations.NullMarked;
