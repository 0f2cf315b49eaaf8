/** What a counter is: its clauses and their rules, its FORMAT, its series, and how it is stored. */
@NullMarked
package io.rowhold.internal.feature.counter.definition;

import org.jspecify.annotations.NullMarked;
