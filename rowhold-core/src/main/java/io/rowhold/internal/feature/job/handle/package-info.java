/** What a front end gives a job, and gets from it. */
@NullMarked
package io.rowhold.internal.feature.job.handle;

import org.jspecify.annotations.NullMarked;
