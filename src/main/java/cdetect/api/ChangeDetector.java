package cdetect.api;

import cdetect.model.Report;
import cdetect.network.Networks;
import cdetect.route.compression.ReferenceCache;
import cdetect.settings.Checks;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Finds what changed between two recordings of a route, or in front of a fixed camera. It keeps its
 * threads and networks from call to call, and works on one call at a time. It never prints or
 * exits: what goes wrong is a {@link Failure}, whose message names the cause.
 */
public final class ChangeDetector implements AutoCloseable {
  /**
   * Each worker holds its own pictures and activations, so further cores go into each network call.
   */
  private static final int MOST_WORKERS = 8;

  private final Workers workers;
  private final Networks networks;
  private final ReferenceCache prepared = new ReferenceCache();

  private ChangeDetector(int threads) {
    int threadsPerCall = Math.ceilDiv(threads, MOST_WORKERS);
    workers = new Workers(threads / threadsPerCall);
    networks = new Networks(threadsPerCall);
  }

  /** Uses every processor core. */
  public static ChangeDetector open() {
    return open(Integer.MAX_VALUE);
  }

  public static ChangeDetector open(int threads) {
    return new ChangeDetector(Math.clamp(threads, 1, Runtime.getRuntime().availableProcessors()));
  }

  public Report compare(Recording reference, Recording target, RouteOptions options) {
    return compare(List.of(reference), target, options, Listener.NONE);
  }

  /**
   * Runs the pipeline of Watanabe et al. The first call may download the networks' weights.
   *
   * @param references passes of one route, each of which is normal; the first gives its timeline
   */
  public synchronized Report compare(
      List<Recording> references, Recording target, RouteOptions options, Listener listener) {
    Checks.required("ref REF", references.isEmpty() ? null : references);
    Progress progress = cancellable(listener);
    return new RouteRun(stages(options, progress), writer(listener), progress)
        .run(references, target);
  }

  public Report findForeground(Recording recording, BackgroundOptions options) {
    return findForeground(recording, options, Listener.NONE);
  }

  /** Runs the kernel density model of Tavakkoli et al. It needs no weights. */
  public synchronized Report findForeground(
      Recording recording, BackgroundOptions options, Listener listener) {
    return new BackgroundRun(options, workers, writer(listener), cancellable(listener))
        .run(recording);
  }

  /**
   * Loads the networks that some options need, and returns what identifies their weights and
   * arithmetic.
   */
  public synchronized List<String> load(RouteOptions options, Listener listener) {
    return stages(options, cancellable(listener)).load();
  }

  private RouteStages stages(RouteOptions options, Progress progress) {
    return new RouteStages(options, networks, prepared, workers, progress);
  }

  private static ResultWriter writer(Listener listener) {
    return listener instanceof ResultWriter writer
        ? writer
        : new ResultWriter() {
          @Override
          public void map(ChangeMap map) {
            listener.map(map);
          }
        };
  }

  private static Progress cancellable(Listener listener) {
    return new Progress.Relay(listener) {
      @Override
      public void reached(long done) {
        if (listener.isCancelled()) {
          throw new CancellationException();
        }
        super.reached(done);
      }
    };
  }

  @Override
  public synchronized void close() {
    workers.close();
    networks.close();
  }
}
