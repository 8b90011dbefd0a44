package cdetect.jobs;

import cdetect.evaluation.Metrics;
import cdetect.model.Exit;
import cdetect.model.Report;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A finished job.
 *
 * @param report whose events keep only their best box
 * @param metrics null without truth
 */
public record Outcome(Path folder, Report report, @Nullable Metrics metrics) {
  public Exit exit(JobOptions.Output output) {
    return output.exit(report.verdict(), report.verdictOnNew(), !report.problems().isEmpty());
  }
}
