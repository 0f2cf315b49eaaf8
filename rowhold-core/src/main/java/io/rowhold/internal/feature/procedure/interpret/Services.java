package io.rowhold.internal.feature.procedure.interpret;

import io.rowhold.internal.feature.cursor.CursorStatements;
import io.rowhold.internal.feature.data.Calculator;
import io.rowhold.internal.runtime.connection.Connections;

/** What blocks and procedures need of their session. */
public record Services(
    Connections connections,
    CursorStatements cursors,
    Calculator calculator,
    Shortcut.Finder shortcuts) {}
