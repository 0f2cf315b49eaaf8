package io.rowhold.internal.h2.lock;

import io.rowhold.internal.engine.Contender;
import io.rowhold.internal.engine.Waits;
import java.util.ArrayList;
import java.util.List;

/** Those who hold one resource, and those who wait for it in the order of their turn. */
final class LockQueue {
  final List<Grant> held = new ArrayList<>(2);
  final List<Wait> waits = new ArrayList<>(0);

  /**
   * A request goes to the end, so that nobody starves, but ahead of anyone who waits for its owner.
   */
  int placeFor(Owner owner) {
    for (int place = 0; place < waits.size(); place++) {
      for (Grant grant : held) {
        if (grant.owner == owner && grant.blocks(waits.get(place).request)) {
          return place;
        }
      }
    }
    return waits.size();
  }

  /** The holders that conflict with a request, and then the conflicting waiters ahead of it. */
  List<Owner> blockers(Grant request, int place) {
    List<Owner> blockers = new ArrayList<>(0);
    for (int i = 0; i < held.size() + place; i++) {
      Grant other = i < held.size() ? held.get(i) : waits.get(i - held.size()).request;
      if (other.blocks(request) && !blockers.contains(other.owner)) {
        blockers.add(other.owner);
      }
    }
    return blockers;
  }

  /** One of its waits, as the watcher sees it. */
  Waits.Wait describe(int place) {
    Wait wait = waits.get(place);
    List<Owner> holders = blockers(wait.request, 0);
    List<Owner> all = blockers(wait.request, place);
    return new Waits.Wait(
        wait.owner().contender(),
        wait.since,
        wait.resource().describe(),
        wait.resource().place(),
        contenders(holders),
        contenders(all.subList(holders.size(), all.size())));
  }

  void listInto(List<Waits.Lock> listing) {
    for (Grant grant : held) {
      if (grant.resource.isTable() || !waits.isEmpty()) {
        listing.add(grant.describe(true, List.of()));
      }
    }
    for (int place = 0; place < waits.size(); place++) {
      Grant request = waits.get(place).request;
      listing.add(request.describe(false, contenders(blockers(request, place))));
    }
  }

  void grant(Grant request) {
    for (Grant grant : held) {
      if (grant.repeats(request)) {
        return;
      }
    }
    held.add(request);
    (request.backed == null ? request.owner.lasting : request.owner.provisional).add(request);
  }

  /** Grants every request that nothing blocks any more. */
  void advance() {
    int place = 0;
    while (place < waits.size()) {
      Grant request = waits.get(place).request;
      if (blockers(request, place).isEmpty()) {
        grant(request);
        waits.remove(place).finish(null);
      } else {
        place++;
      }
    }
  }

  private static List<Contender> contenders(List<Owner> owners) {
    return owners.stream().map(Owner::contender).toList();
  }
}
