/**
 * DDL. Teradata's kinds of table become several standard statements, and traits that are kept in
 * comments.
 */
@NullMarked
package io.rowhold.internal.feature.definition;

import org.jspecify.annotations.NullMarked;
