package io.rowhold.internal.postgres.catalog;

import io.rowhold.internal.postgres.pipeline.Call;
import io.rowhold.internal.postgres.pipeline.Pipeline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Runs queries whose rows are a topic and a {@code ROW}, so that one reads several catalogs. */
public final class CatalogQuery {
  private final Map<String, List<String>> byTopic = new HashMap<>();

  private CatalogQuery() {}

  public static CatalogQuery run(Pipeline pipeline, Call call) throws SQLException {
    return pipeline.run(
        call.with(Call.Trait.READS_CATALOG), statement -> read(statement.getResultSet()));
  }

  static CatalogQuery read(ResultSet rows) throws SQLException {
    CatalogQuery result = new CatalogQuery();
    while (rows.next()) {
      result
          .byTopic
          .computeIfAbsent(rows.getString(1), unused -> new ArrayList<>())
          .add(rows.getString(2));
    }
    return result;
  }

  /** The text of an array, for a parameter that is cast to {@code oid[]}. */
  public static String oids(Collection<Long> oids) {
    return oids.stream().map(String::valueOf).collect(Collectors.joining(",", "{", "}"));
  }

  public List<Fields> rows(String topic) {
    return byTopic.getOrDefault(topic, List.of()).stream().map(Fields::new).toList();
  }

  /** The rows of a topic, by the id that each starts with. */
  public <T> Map<Long, List<T>> byOwner(String topic, Function<Fields, T> meaning) {
    Map<Long, List<T>> found = new HashMap<>();
    for (Fields row : rows(topic)) {
      found.computeIfAbsent(row.oid(), unused -> new ArrayList<>()).add(meaning.apply(row));
    }
    return found;
  }
}
