/** The rows of a job's query, in the order of its key. */
@NullMarked
package io.rowhold.internal.feature.job.source;

import org.jspecify.annotations.NullMarked;
