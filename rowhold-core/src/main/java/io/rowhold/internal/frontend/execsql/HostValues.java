package io.rowhold.internal.frontend.execsql;

import io.rowhold.internal.frontend.host.JavaValues;
import io.rowhold.internal.sql.condition.Condition;
import io.rowhold.internal.sql.tree.Expression;
import io.rowhold.internal.sql.tree.HostName;
import io.rowhold.internal.statement.bind.Variable;
import io.rowhold.internal.statement.bind.Variables;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The Java variables of one run of a statement: the values that they bring, and those that they are
 * to take.
 */
public final class HostValues implements Variables {
  /** One Java variable. It has a type if the program can assign it. */
  private static final class Slot {
    private final String name;
    private @Nullable Object given;
    private @Nullable Object input;
    private @Nullable Object array;
    private @Nullable Class<?> type;
    private boolean assigned;
    private @Nullable Object result;

    Slot(String name) {
      this.name = name;
    }

    Class<?> type() throws SQLException {
      if (type == null) {
        throw Condition.NOT_SUPPORTED.error(
            "The statement assigns :"
                + name
                + ", which is final or is used in a lambda or inner class. Use another variable.");
      }
      return type;
    }

    void assign(@Nullable Object value) throws SQLException {
      result = HostTypes.convert(value, type(), ":" + name);
      assigned = true;
    }
  }

  /** A variable with its indicator, as the statement sees the two. */
  private static final class Place implements Variable.Guard {
    private final HostName name;
    private final Slot slot;
    private final @Nullable Slot indicator;
    private final Variable variable;
    private boolean assigned;

    Place(HostName name, Slot slot, @Nullable Slot indicator) {
      this.name = name;
      this.slot = slot;
      this.indicator = indicator;
      boolean isNull =
          indicator != null && indicator.input instanceof Number number && number.longValue() < 0;
      variable = Variable.guarded(isNull ? null : slot.input, this);
    }

    /** Refuses inside the statement what Java could not take after it. */
    @Override
    public void admit(@Nullable Object value) throws SQLException {
      Class<?> type = slot.type();
      if (value == null ? indicator == null : value.getClass() != HostTypes.boxed(type)) {
        HostTypes.convert(value, type, ":" + slot.name);
      }
      assigned = true;
    }

    void deliver() throws SQLException {
      Object value = variable.value();
      if (indicator != null) {
        indicator.assign(value == null ? -1 : 0);
      }
      if (value != null || !slot.type().isPrimitive()) {
        slot.assign(value);
      }
    }
  }

  private final List<Slot> slots = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();

  public void give(String name, @Nullable Object value) {
    slotFor(name).given = value;
  }

  public void expect(String name, Class<?> type) {
    slotFor(name).type = type;
  }

  /** What the statement assigned to a variable, or else its old value. */
  public @Nullable Object result(String name, @Nullable Object old) {
    Slot slot = slot(name);
    return slot != null && slot.assigned ? slot.result : old;
  }

  /** The array that a variable of a BULK statement holds, if it holds one. */
  @Nullable Object array(String name) {
    Slot slot = slot(name);
    return slot == null ? null : slot.array;
  }

  /** Turns what was given into SQL values, but for arrays in the variables that are named. */
  void read(Set<String> mayBeArrays) throws SQLException {
    for (Slot slot : slots) {
      try {
        Object given = slot.given instanceof Member member ? member.read() : slot.given;
        if (given != null && given.getClass().isArray() && mayBeArrays.contains(slot.name)) {
          slot.array = given;
        } else {
          slot.input = JavaValues.from(given);
        }
      } catch (SQLException e) {
        throw Condition.reworded(e, "For :" + slot.name + ": " + e.getMessage());
      }
    }
  }

  /** Makes the results of a statement that has succeeded known to the program. */
  void deliver() throws SQLException {
    for (Place place : places) {
      if (place.assigned) {
        place.deliver();
      }
    }
  }

  @Override
  public @Nullable Variable find(Expression expression) {
    if (!(expression instanceof Expression.HostVariable host)) {
      return null;
    }
    HostName name = HostName.of(host);
    for (Place place : places) {
      if (place.name.equals(name)) {
        return place.variable;
      }
    }
    Slot slot = slot(name.variable());
    if (slot == null) {
      return null;
    }
    Place place = new Place(name, slot, slot(name.indicator()));
    places.add(place);
    return place.variable;
  }

  private Slot slotFor(String name) {
    Slot slot = slot(name);
    if (slot == null) {
      slot = new Slot(name);
      slots.add(slot);
    }
    return slot;
  }

  private @Nullable Slot slot(@Nullable String name) {
    for (Slot slot : slots) {
      if (slot.name.equals(name)) {
        return slot;
      }
    }
    return null;
  }
}
