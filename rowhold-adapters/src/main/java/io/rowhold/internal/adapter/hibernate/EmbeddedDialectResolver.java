package io.rowhold.internal.adapter.hibernate;

import io.rowhold.internal.adapter.Urls;
import java.sql.DatabaseMetaData;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Hibernate asks this before it looks at the database's name. */
public final class EmbeddedDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
    if (!"Rowhold".equals(info.getDriverName())) {
      return null;
    }
    DatabaseMetaData metadata = info.getDatabaseMetadata();
    return metadata != null && Urls.isEmbedded(metadata) ? new EmbeddedDialect() : null;
  }
}
