package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Routines;
import io.rowhold.internal.feature.counter.RoutineDraws;
import io.rowhold.internal.feature.cursor.CursorTransfers;
import io.rowhold.internal.feature.data.Inputs;
import io.rowhold.internal.runtime.connection.Connection;

/** The features of the connection on which a loop runs. */
public record Workplace(
    Connection connection,
    Inputs inputs,
    CursorTransfers cursors,
    RoutineDraws draws,
    Routines engine) {}
