package io.rowhold.internal.feature.transfer;

/**
 * How far a LOAD has come.
 *
 * @param fileBytes 0 if the size isn't known, as of a pipe
 */
public record LoadProgress(long rowsStored, long bytesRead, long fileBytes) {}
