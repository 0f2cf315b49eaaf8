/** What is stored of jobs: their places and their runs. */
@NullMarked
package io.rowhold.internal.feature.job.store;

import org.jspecify.annotations.NullMarked;
