/** Makes the writes and the lookups of many rows travel together. */
@NullMarked
package io.rowhold.internal.feature.job.batch;

import org.jspecify.annotations.NullMarked;
