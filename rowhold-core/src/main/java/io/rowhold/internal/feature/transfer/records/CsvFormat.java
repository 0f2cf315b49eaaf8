package io.rowhold.internal.feature.transfer.records;

/**
 * How the fields of a file are written.
 *
 * @param padded whether blanks around a field are layout rather than data
 */
public record CsvFormat(char delimiter, boolean padded, FormulaGuard guard) {}
