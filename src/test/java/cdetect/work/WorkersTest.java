package cdetect.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.model.Failure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Property(seed = "1", tries = 30)
  void resultsArriveInOrder(
      @ForAll @IntRange(min = 1, max = 6) int threads, @ForAll List<Integer> items) {
    Iterator<Integer> source = items.iterator();
    List<Integer> results = new ArrayList<>();
    try (Workers workers = new Workers(threads)) {
      workers.<Integer, Integer>stream(
          () -> source.hasNext() ? source.next() : null,
          item -> {
            LockSupport.parkNanos(Math.floorMod(item, 300_000));
            return item;
          },
          results::add);
    }
    assertThat(results).isEqualTo(items);
  }

  @Test
  void aFailureStopsAnEndlessStream() {
    AtomicInteger next = new AtomicInteger();
    try (Workers workers = new Workers(3)) {
      assertThatThrownBy(() ->
              workers.<Integer, Integer>stream(
                  next::getAndIncrement,
                  item -> {
                    if (item == 20) {
                      throw Failure.machine("disk full");
                    }
                    return item;
                  },
                  item -> {}))
          .hasMessage("disk full");
    }
  }
}
