package io.rowhold.internal.feature.job;

import io.rowhold.internal.feature.data.DataStatements;
import io.rowhold.internal.feature.procedure.interpret.RepeatedBlock;
import io.rowhold.internal.feature.procedure.translate.Workplace;
import org.jspecify.annotations.Nullable;

/**
 * The features of the connection on which a job runs.
 *
 * @param place null if its engine runs no loops
 */
public record Tools(DataStatements data, @Nullable Workplace place, RepeatedBlock.Maker blocks) {}
