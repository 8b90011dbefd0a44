package cdetect.jobs;

import cdetect.evaluation.Metrics;
import cdetect.model.Exit;
import cdetect.model.Report;
import cdetect.model.Verdict;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A finished job.
 *
 * @param report whose events keep only their best box
 * @param metrics null without truth
 */
public record Outcome(Path folder, Report report, @Nullable Metrics metrics) {
  public Exit exit(boolean failOnChange) {
    return exit(report.verdict(), !report.problems().isEmpty(), failOnChange);
  }

  public static Exit exit(Verdict verdict, boolean badInput, boolean failOnChange) {
    Exit byVerdict =
        switch (verdict) {
          case CHANGED -> Exit.CHANGED;
          case INCOMPLETE -> Exit.INCOMPLETE;
          case CLEAR -> Exit.DONE;
        };
    return (failOnChange ? byVerdict : Exit.DONE).or(badInput ? Exit.INPUT : Exit.DONE);
  }
}
