/** Queries, searched writes, DDL and native statements, each bound once and run under its locks. */
@NullMarked
package io.rowhold.internal.feature.data;

import org.jspecify.annotations.NullMarked;
