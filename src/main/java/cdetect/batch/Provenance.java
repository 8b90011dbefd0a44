package cdetect.batch;

import cdetect.jobs.Job;
import cdetect.model.Failure;
import cdetect.report.ResultFolder;
import cdetect.storage.Checksums;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Checksums that let any shard tell whether a row is out of date. Unlike the row's fingerprint they
 * need no network, and they read the videos only if those were touched.
 *
 * @param metadata of the settings, and the input files' sizes and dates
 * @param content of the settings, and the input files' bytes; null for a row that failed
 * @param result of the files that the row wrote; null for a row that failed
 */
public record Provenance(String metadata, @Nullable String content, @Nullable String result) {
  /** Takes the metadata first, so that a file which changes meanwhile is read again next time. */
  static Provenance of(Job job) {
    return new Provenance(metadataOf(job), contentOf(job), null);
  }

  static Provenance ofFailure(Job job) {
    return new Provenance(metadataOf(job), null, null);
  }

  Provenance withResultIn(Path folder) {
    return new Provenance(metadata, content, ResultFolder.inventory(folder));
  }

  /** Whether the job's inputs and settings, and the result in its folder, are still these. */
  boolean holds(Job job, Path folder) {
    try {
      return (result == null || result.equals(ResultFolder.inventory(folder)))
          && (metadata.equals(metadataOf(job))
              || (content != null && content.equals(contentOf(job))));
    } catch (Failure unreadable) {
      return false;
    }
  }

  private static String metadataOf(Job job) {
    return Checksums.of(
        job.portableSettings() + job.inputFiles().stream().map(Checksums::ofMetadata).toList());
  }

  private static String contentOf(Job job) {
    return Checksums.of(
        job.portableSettings() + job.inputFiles().stream().map(Checksums::remembered).toList());
  }
}
