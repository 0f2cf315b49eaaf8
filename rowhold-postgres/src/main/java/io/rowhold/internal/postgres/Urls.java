package io.rowhold.internal.postgres;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.sql.condition.Condition;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Lets pgjdbc say which database a URL reaches. No URL that it gets holds a password. */
final class Urls {
  /** The options that count for more in a URL than as properties. */
  private static final List<String> PLACES =
      List.of("host", "port", "dbname", "PGHOST", "PGPORT", "PGDBNAME");

  private static final String SERVICE = PGProperty.SERVICE.getName();

  private Urls() {}

  /** The same database, with its hosts and its name spelt out. */
  static Address.Server resolve(Address.Server address, Properties properties) throws SQLException {
    StringJoiner query = new StringJoiner("&", "?", "");
    boolean moved = address.hosts().isEmpty();
    for (String key : PLACES) {
      if (address.options().containsKey(key)) {
        query.add(key + "=" + encode(address.options().get(key)));
        moved = true;
      }
    }
    if (!moved && !address.database().isEmpty()) {
      return address;
    }
    query.add(service(address));
    Properties read = read(base(address, address.database()) + query, address, properties);
    String[] hosts = read.getProperty(PGProperty.PG_HOST.getName()).split(",", -1);
    String[] ports = read.getProperty(PGProperty.PG_PORT.getName()).split(",", -1);
    StringJoiner places = new StringJoiner(",");
    for (int i = 0; i < hosts.length; i++) {
      places.add(hosts[i] + ":" + ports[i]);
    }
    // With no user either, the driver and the server fall back on the name of the process's owner.
    String database =
        read.getProperty(PGProperty.PG_DBNAME.getName(), System.getProperty("user.name"));
    return new Address.Server(address.scheme(), places.toString(), database, address.options());
  }

  /** The URL of a database on the server of a resolved address. */
  static String of(Address.Server address, String database) {
    String service = service(address);
    return base(address, database) + (service.isEmpty() ? "" : "?" + service);
  }

  /** The options that the address's entry in the service file gives. */
  static Properties ofService(Address.Server address) {
    Properties read =
        service(address).isEmpty()
            ? null
            : Driver.parseURL("jdbc:postgresql://?" + service(address), null);
    return read == null ? new Properties() : read;
  }

  private static Properties read(String url, Address.Server address, Properties properties)
      throws SQLException {
    Properties given = new Properties();
    given.putAll(address.options());
    properties.stringPropertyNames().forEach(key -> given.put(key, properties.getProperty(key)));
    Properties read = Driver.parseURL(url, given);
    if (read == null) {
      throw Condition.CANNOT_CONNECT.error(
          "The URL names no server that can be found. Check its hosts and ports, and that the"
              + " service file has its service.");
    }
    return read;
  }

  private static String base(Address.Server address, String database) {
    if (address.hosts().isEmpty()) {
      return "jdbc:postgresql:" + (database.isEmpty() ? "//" : encode(database));
    }
    return "jdbc:postgresql://" + address.hosts() + "/" + encode(database);
  }

  private static String service(Address.Server address) {
    String name = address.options().get(SERVICE);
    return name == null ? "" : SERVICE + "=" + encode(name);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}
