package io.rowhold.internal.frontend.execsql;

/** The DECLARE that comes with an OPEN, and whether its file writes through that cursor. */
public record CursorText(String declaration, boolean written) {}
