package io.rowhold.fault;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Catalog;
import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.engine.EngineConnection;
import io.rowhold.internal.engine.Locks;
import io.rowhold.internal.engine.OwnSchema;
import io.rowhold.internal.engine.Statements;
import io.rowhold.internal.engine.TableRows;
import io.rowhold.internal.engine.Transactions;
import io.rowhold.internal.runtime.environment.Environment;
import io.rowhold.internal.sql.condition.Condition;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before a real engine, and makes one chosen call of a connection fail. */
public final class FailingEngine implements Engine {
  private static final String SCHEME = "failing";
  private static final Map<String, Fault> FAULTS = new ConcurrentHashMap<>();
  private static final Set<Class<?>> PARTS =
      Set.of(
          Transactions.class,
          Statements.class,
          Statements.Prepared.class,
          Catalog.class,
          Locks.class,
          OwnSchema.class,
          TableRows.class,
          TableRows.RowReader.class,
          TableRows.RowUpdater.class);

  /** Fails one call to a real environment, counted from when it is armed. */
  static final class Fault implements AutoCloseable {
    private final String key = UUID.randomUUID().toString();
    private final Environment real;
    private final AtomicInteger callsLeft = new AtomicInteger(Integer.MAX_VALUE);

    Fault(String locator) throws SQLException {
      real = Environment.find(locator);
      FAULTS.put(key, this);
    }

    String locator() {
      return SCHEME + "://fault/" + key;
    }

    void arm(int call) {
      callsLeft.set(call);
    }

    boolean hasStruck() {
      return callsLeft.get() <= 0;
    }

    @Override
    public void close() {
      FAULTS.remove(key);
    }

    private Object wrap(Class<?> type, Object part) {
      return Proxy.newProxyInstance(
          type.getClassLoader(),
          new Class<?>[] {type},
          (self, method, arguments) -> call(part, method, arguments));
    }

    private Object call(Object part, Method method, Object[] arguments) throws Throwable {
      if (List.of(method.getExceptionTypes()).contains(SQLException.class)
          && callsLeft.decrementAndGet() == 0) {
        throw Condition.ENGINE_ERROR.error("The call " + method.getName() + " was made to fail.");
      }
      try {
        Object result = method.invoke(part, arguments);
        return PARTS.contains(method.getReturnType())
            ? wrap(method.getReturnType(), result)
            : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }

  @Override
  public String name() {
    return SCHEME;
  }

  @Override
  public boolean serves(Address address) {
    return address instanceof Address.Server server && server.scheme().equals(SCHEME);
  }

  @Override
  public void create(Address address, Properties properties) throws SQLException {
    Environment real = FAULTS.get(address.defaultName()).real;
    real.engine().create(real.address(), properties);
  }

  @Override
  public EngineConnection connect(Address address, Properties properties) throws SQLException {
    return (EngineConnection)
        FAULTS
            .get(address.defaultName())
            .wrap(EngineConnection.class, connectSide(address, properties));
  }

  @Override
  public EngineConnection connectSide(Address address, Properties properties) throws SQLException {
    Environment real = FAULTS.get(address.defaultName()).real;
    return real.engine().connect(real.address(), properties);
  }

  @Override
  public void stop(Address address) {
    Environment real = FAULTS.get(address.defaultName()).real;
    real.engine().stop(real.address());
  }
}
