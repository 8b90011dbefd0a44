package cdetect.work;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that do a process's work. They live long, because the network keeps buffers for each
 * thread that has run it. Results never depend on how many there are.
 */
public final class Workers implements AutoCloseable {
  private final int count;
  private final ExecutorService pool;

  public Workers(int count) {
    this.count = count;
    this.pool =
        Executors.newFixedThreadPool(
            count,
            task -> {
              Thread thread = new Thread(task, "worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  public int count() {
    return count;
  }

  /** Runs tasks 0 to {@code tasks - 1} and returns when all have ended, even if one fails. */
  public void forEach(int tasks, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    CompletableFuture<?>[] running = new CompletableFuture<?>[Math.min(count, tasks)];
    Arrays.setAll(
        running,
        unused ->
            CompletableFuture.runAsync(
                () -> {
                  for (int i = next.getAndIncrement(); i < tasks; i = next.getAndIncrement()) {
                    task.accept(i);
                  }
                },
                pool));
    try {
      CompletableFuture.allOf(running).join();
    } catch (CompletionException e) {
      throw Failure.of(requireNonNull(e.getCause()));
    }
  }

  /**
   * Takes items from a source until it gives null, works on several at once, and hands the results
   * to a sink in the source's order. One thread at a time is in the source, and one in the sink.
   */
  public <I, O> void stream(Supplier<@Nullable I> source, Function<I, O> work, Consumer<O> sink) {
    Conveyor<I, O> conveyor = new Conveyor<>(source, work, sink, 4 * count);
    forEach(count, unused -> conveyor.run());
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
