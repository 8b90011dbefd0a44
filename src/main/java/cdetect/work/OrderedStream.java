package cdetect.work;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shared state of {@link Workers#stream}. Each worker fetches, works and delivers in turn. */
final class OrderedStream<I, O> {
  private final Supplier<@Nullable I> source;
  private final Function<I, O> work;
  private final Consumer<O> sink;
  private final Semaphore room;
  private final Object sourceLock = new Object();
  private final Map<Long, O> waiting = new HashMap<>();
  private long taken;
  private long delivered;
  private volatile boolean stopped;

  /** At most {@code capacity} items are between the source and the sink, which bounds memory. */
  OrderedStream(Supplier<@Nullable I> source, Function<I, O> work, Consumer<O> sink, int capacity) {
    this.source = source;
    this.work = work;
    this.sink = sink;
    this.room = new Semaphore(capacity);
  }

  void run() {
    try {
      while (true) {
        room.acquireUninterruptibly();
        I item;
        long position;
        synchronized (sourceLock) {
          item = stopped ? null : source.get();
          if (item == null) {
            stopped = true;
            return;
          }
          position = taken++;
        }
        deliver(position, work.apply(item));
      }
    } finally {
      stopped = true;
      room.release(); // Wakes the next worker, which stops too.
    }
  }

  private synchronized void deliver(long position, O result) {
    waiting.put(position, result);
    for (O next = waiting.remove(delivered); next != null; next = waiting.remove(delivered)) {
      sink.accept(next);
      delivered++;
      room.release();
    }
  }
}
