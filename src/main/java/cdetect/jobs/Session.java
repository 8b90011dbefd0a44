package cdetect.jobs;

import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Options;
import cdetect.network.Networks;
import cdetect.storage.Checksums;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the jobs of one process share: threads, loaded networks, and where progress goes. */
public final class Session implements AutoCloseable {
  /**
   * Each worker holds its own pictures and activations, so further cores go into each network call.
   */
  private static final int MOST_WORKERS = 8;

  private final Workers workers;
  private final Networks networks;
  private final Progress progress;
  private final Map<String, String> checksums = new HashMap<>();
  private final References references = new References();

  public Session(Options options, Progress progress) {
    int threads =
        Math.min(
            options.find(Catalog.THREADS).orElse(Integer.MAX_VALUE),
            Runtime.getRuntime().availableProcessors());
    int threadsPerCall = (threads + MOST_WORKERS - 1) / MOST_WORKERS;
    this.workers = new Workers(threads / threadsPerCall);
    this.networks = new Networks(threadsPerCall, progress);
    this.progress = progress;
  }

  Workers workers() {
    return workers;
  }

  /** The files' checksum. They are read once, unless they change. */
  public String checksum(List<Path> files) {
    return checksums.computeIfAbsent(
        Checksums.of(files + Checksums.ofMetadata(files)), _ -> Checksums.of(files));
  }

  References references() {
    return references;
  }

  Networks networks() {
    return networks;
  }

  public Progress progress() {
    return progress;
  }

  @Override
  public void close() {
    workers.close();
    networks.close();
  }
}
