package io.rowhold.internal.h2;

import io.rowhold.internal.engine.Address;
import io.rowhold.internal.engine.Engine;
import io.rowhold.internal.h2.store.DatabaseFile;
import io.rowhold.internal.h2.store.OpenDatabase;
import io.rowhold.internal.h2.transaction.EngineSession;
import io.rowhold.internal.sql.condition.Condition;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** The embedded engine. All its instances share the databases that are open in this process. */
public final class EmbeddedEngine implements Engine {
  private static final ConcurrentMap<Address, Slot> SLOTS = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "embedded";
  }

  @Override
  public boolean serves(Address address) {
    return address instanceof Address.Memory || address instanceof Address.Folder;
  }

  @Override
  public void create(Address address, Properties properties) throws SQLException {
    Slot slot = enter(address);
    try {
      slot.create();
    } finally {
      slot.removeUser();
    }
  }

  @Override
  public EmbeddedConnection connect(Address address, Properties properties) throws SQLException {
    Slot slot = enter(address);
    EmbeddedConnection connection = null;
    try {
      connection = new EmbeddedConnection(new EngineSession(slot.open()), slot::removeUser);
      return connection;
    } finally {
      if (connection == null) {
        slot.removeUser();
      }
    }
  }

  @Override
  public void stop(Address address) {
    Slot slot = enter(address);
    slot.stop();
    slot.removeUser();
  }

  @Override
  public void whileClosed(Address.Folder address, FileTask task) throws SQLException, IOException {
    Slot slot = enter(address);
    try {
      slot.whileClosed(address, task);
    } finally {
      slot.removeUser();
    }
  }

  @Override
  public void verify(Address.Folder address) throws SQLException {
    Slot slot = enter(address);
    try {
      slot.verify();
    } finally {
      slot.removeUser();
    }
  }

  private static Slot enter(Address address) {
    while (true) {
      Slot slot = SLOTS.computeIfAbsent(canonical(address), Slot::new);
      if (slot.addUser()) {
        return slot;
      }
    }
  }

  /** Two paths to one folder must meet in one slot, or the second would count as a stranger. */
  private static Address canonical(Address address) {
    try {
      return address instanceof Address.Folder folder
          ? new Address.Folder(folder.path().toRealPath())
          : address;
    } catch (IOException e) {
      return address; // Opening it says what is wrong.
    }
  }

  /** The life of the database at one address. A slow open or close holds up no other address. */
  private static final class Slot {
    private final Address address;
    private @Nullable OpenDatabase database;
    private int users;
    private boolean lastsWhenUnused;
    private boolean retired;

    Slot(Address address) {
      this.address = address;
    }

    synchronized boolean addUser() {
      users++;
      return !retired;
    }

    synchronized void create() throws SQLException {
      if (database != null) {
        throw Condition.ENVIRONMENT_EXISTS.error(
            "The environment "
                + address
                + " exists already. Connect to it instead, or choose another name.");
      }
      start(true);
    }

    synchronized OpenDatabase open() throws SQLException {
      return database != null ? database : start(false);
    }

    synchronized void whileClosed(Address.Folder folder, FileTask task)
        throws SQLException, IOException {
      requireClosed();
      DatabaseFile.whileClaimed(folder.path(), task);
    }

    synchronized void verify() throws SQLException {
      requireClosed();
      DatabaseFile.verify(((Address.Folder) address).path());
    }

    synchronized void stop() {
      lastsWhenUnused = false;
    }

    synchronized void removeUser() {
      if (--users > 0 || (lastsWhenUnused && database != null && !database.hasFailed())) {
        return;
      }
      try {
        if (database != null) {
          database.close();
        }
      } finally {
        retired = true;
        SLOTS.remove(address);
      }
    }

    private void requireClosed() throws SQLException {
      if (database != null) {
        throw Condition.CANNOT_CONNECT.error(
            "The environment " + address + " is in use. DISCONNECT from it first.");
      }
    }

    private static OpenDatabase prepared(OpenDatabase opened) throws SQLException {
      try (EmbeddedConnection first = new EmbeddedConnection(new EngineSession(opened), () -> {})) {
        first.prepareDatabase();
      } catch (SQLException e) {
        opened.close();
        throw e;
      }
      return opened;
    }

    private OpenDatabase start(boolean create) throws SQLException {
      if (address instanceof Address.Memory memory) {
        database = OpenDatabase.inMemory(memory);
        lastsWhenUnused = true;
      } else {
        database = prepared(OpenDatabase.onDisk((Address.Folder) address, create));
      }
      return database;
    }
  }
}
