package cdetect.batch;

import cdetect.jobs.JobOptions;
import cdetect.settings.Checks;
import cdetect.settings.Options;
import cdetect.settings.Setting;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of {@code batch} and {@code evaluate} alone. What is null is not given. */
public final class BatchOptions {
  private BatchOptions() {}

  /** Those of {@code batch}. */
  public record Rows(
      @Setting(label = "I/N", value = "Run every Nth row, from row I; I counts from 0.")
          Shard shard) {
    public static final Rows DEFAULTS = new Rows(Shard.ALL);
  }

  /** Those of {@code evaluate}. */
  public record Scores(
      @Setting(label = "SUMMARY", value = "Exit 12 if a figure is worse than in this summary.json.")
          @Nullable Path baseline,
      @Setting(label = "T", value = "How much worse a figure may get; 0.01 unless given.")
          double tolerance,
      @Setting(label = "DIR", value = "Score the results in this folder, and run nothing.")
          @Nullable Path results,
      @Setting("Reproduce the papers' tables, in tables.md.") boolean tables) {
    public static final Scores DEFAULTS = new Scores(null, 0.01, null, false);

    public Scores {
      Checks.range("tolerance", tolerance, 0, 1000);
    }
  }

  static Path out(Options options) {
    return Checks.required("out DIR", options.bind(JobOptions.Output.DEFAULTS).out());
  }

  static Stream<Path> config(Options options) {
    return Stream.ofNullable(options.bind(JobOptions.Execution.DEFAULTS).config());
  }
}
