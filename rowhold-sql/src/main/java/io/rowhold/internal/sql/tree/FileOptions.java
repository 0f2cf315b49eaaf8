package io.rowhold.internal.sql.tree;

import org.jspecify.annotations.Nullable;

/** The options of LOAD and UNLOAD. One that isn't given is null. */
public record FileOptions(
    @Nullable String delimiter,
    @Nullable String decimalMark,
    @Nullable String dateFormat,
    @Nullable String encoding,
    boolean header,
    boolean forSpreadsheet,
    boolean verbatim) {}
