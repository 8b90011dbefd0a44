package cdetect.work;

import cdetect.model.Failure;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The threads that do a process's work. They live long, because the network keeps buffers for each
 * thread that has run it. Results never depend on how many there are.
 */
public final class Workers implements AutoCloseable {
  private final int count;
  private final ForkJoinPool pool;

  public Workers(int count) {
    this.count = count;
    // No spare threads while one waits, and none retired while idle.
    this.pool =
        new ForkJoinPool(
            count,
            ForkJoinPool.defaultForkJoinWorkerThreadFactory,
            null,
            false,
            count,
            count,
            1,
            _ -> true,
            1,
            TimeUnit.DAYS);
  }

  public int count() {
    return count;
  }

  /**
   * Runs tasks 0 to {@code tasks - 1}, starting them in order, and returns when none is running.
   * After a failure no more are started. A task may call this too, and gets help from idle threads.
   */
  public void forEach(int tasks, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable loop =
        () -> {
          try {
            for (int i = next.getAndIncrement();
                i < tasks && failure.get() == null;
                i = next.getAndIncrement()) {
              task.accept(i);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    if (Objects.equals(ForkJoinTask.getPool(), pool)) {
      share(loop, Math.min(count, tasks));
    } else {
      CompletableFuture.runAsync(() -> share(loop, Math.min(count, tasks)), pool).join();
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw thrown instanceof CancellationException cancelled ? cancelled : Failure.of(thrown);
    }
  }

  /** Returns the items' results in order, worked out side by side as far as threads are idle. */
  public <I, O> List<O> map(List<I> items, Function<I, O> work) {
    AtomicReferenceArray<O> results = new AtomicReferenceArray<>(items.size());
    forEach(items.size(), i -> results.set(i, work.apply(items.get(i))));
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  /** The same for two. */
  public <T> List<T> both(Supplier<T> first, Supplier<T> second) {
    return map(List.of(first, second), Supplier::get);
  }

  private static void share(Runnable loop, int threads) {
    ForkJoinTask<?>[] helpers = new ForkJoinTask<?>[Math.max(0, threads - 1)];
    for (int i = 0; i < helpers.length; i++) {
      helpers[i] = ForkJoinTask.adapt(loop).fork();
    }
    loop.run();
    for (int i = helpers.length - 1; i >= 0; i--) {
      helpers[i].quietlyJoin();
    }
  }

  /**
   * Takes items from a source until it gives null, works on several at once, and hands the results
   * to a sink in the source's order. One thread at a time is in the source, and one in the sink.
   */
  public <I, O> void stream(Supplier<@Nullable I> source, Function<I, O> work, Consumer<O> sink) {
    OrderedStream<I, O> ordered = new OrderedStream<>(source, work, sink, 4 * count);
    forEach(count, _ -> ordered.run());
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
