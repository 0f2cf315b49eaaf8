package io.rowhold.internal.support.value;

import java.time.OffsetDateTime;

/**
 * What a clock in some zone shows. It is a TIMESTAMP, but where a zone is wanted it stands for its
 * own instant.
 */
public record ClockReading(OffsetDateTime moment) {}
