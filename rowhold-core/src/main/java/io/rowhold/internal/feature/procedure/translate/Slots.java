package io.rowhold.internal.feature.procedure.translate;

import io.rowhold.internal.engine.routine.Slot;
import io.rowhold.internal.sql.tree.DataType;
import io.rowhold.internal.sql.tree.SessionMode;
import io.rowhold.internal.sql.tree.Traits;
import io.rowhold.internal.statement.bind.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slots of one routine, each with a variable that knows the rules for storing in it. */
final class Slots {
  private final List<Slot> slots = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final IdentityHashMap<Variable, Slot> byVariable = new IdentityHashMap<>();
  private final List<Link> links = new ArrayList<>();

  List<Slot> all() {
    return slots;
  }

  List<Variable> variables() {
    return variables;
  }

  List<Link> links() {
    return links;
  }

  Variable variable(Slot slot) {
    return variables.get(slot.index());
  }

  void link(Link link) {
    links.add(link);
  }

  /** One whose value doesn't outlast a call. */
  Slot temporary(DataType type) {
    return add(new Variable(type, null), false);
  }

  /** The same, with the rules of a mode. In Teradata's, long text is cut. */
  Slot temporary(DataType type, SessionMode mode) {
    return add(new Variable(type, Traits.NONE, null, mode), false);
  }

  /** A temporary one that stores as another does. */
  Slot like(Slot other) {
    return add(variable(other).blank(other.type()), false);
  }

  /** One that the caller reads or sets by itself. */
  Slot shared(DataType type) {
    return add(new Variable(type, null), true);
  }

  /**
   * The slot of a program's variable. One with no declared type keeps that of its present value.
   */
  Slot of(Variable variable) {
    Slot known = byVariable.get(variable);
    if (known != null) {
      return known;
    }
    DataType type = variable.isUntyped() ? variable.type() : variable.declaredType();
    Slot slot = standIn(variable, type, true);
    if (variable.isUntyped()) {
      link(
          new Link() {
            @Override
            public boolean holds() {
              return variable.type().equals(type);
            }
          });
    }
    return slot;
  }

  /** The slot of a variable with no declared type that the routine sets before it reads it. */
  Slot holding(Variable variable, DataType type) {
    Slot known = byVariable.get(variable);
    return known != null ? known : standIn(variable, type, false);
  }

  private Slot standIn(Variable variable, DataType type, boolean loads) {
    Slot slot = add(variable.blank(type), true);
    byVariable.put(variable, slot);
    link(
        new Link() {
          @Override
          public void load(@Nullable Object[] values) {
            values[slot.index()] = loads ? variable.value() : null;
          }

          @Override
          public void store(@Nullable Object[] values) {
            // A routine never sets the program's own variables, and the trip could change their
            // form.
            if (!loads || !variable.isUntyped()) {
              variable.set(values[slot.index()]);
            }
          }
        });
    return slot;
  }

  private Slot add(Variable variable, boolean shared) {
    Slot slot = new Slot(slots.size(), variable.declaredType(), variable.mode(), shared);
    slots.add(slot);
    variables.add(variable);
    byVariable.put(variable, slot);
    return slot;
  }
}
