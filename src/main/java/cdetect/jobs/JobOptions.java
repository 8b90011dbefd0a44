package cdetect.jobs;

import static java.util.Objects.requireNonNullElse;

import cdetect.api.ChangeDetector;
import cdetect.evaluation.PairScores;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Verdict;
import cdetect.report.MaskWriter;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that commands have beyond those of the library. What is null is not given. */
public final class JobOptions {
  private JobOptions() {}

  /** The reference of {@code run}. */
  public record Reference(
      @Setting(
              label = "REF",
              value =
                  "The reference: a video, a still, or a folder. Repeat it for other normal states.")
          List<Path> ref) {
    public static final Reference DEFAULTS = new Reference(List.of());
  }

  /** The target of {@code run}. */
  public record Target(
      @Setting(label = "TARGET", value = "The patrol to inspect.") @Nullable Path target) {
    public static final Target DEFAULTS = new Target(null);
  }

  /** The recording of {@code background}. */
  public record Input(
      @Setting(
              label = "INPUT",
              value = "The fixed camera's video, or a folder of its videos or images.")
          @Nullable Path input) {
    public static final Input DEFAULTS = new Input(null);
  }

  /** What one result is scored against. */
  public record Scoring(
      @Setting(label = "PATH", value = "Score the result against this truth, in metrics.json.")
          @Nullable Path truth) {
    public static final Scoring DEFAULTS = new Scoring(null);
  }

  /** How a true mask of a pair of stills is read. */
  public record TrueMasks(
      @Setting("The colour of a change in the masks of an image-pair dataset.")
          PairScores.Changed maskChanged) {
    public static final TrueMasks DEFAULTS = new TrueMasks(PairScores.Changed.WHITE);
  }

  /** Where results go, and how they end the command. */
  public record Output(
      @Setting(
              label = "DIR",
              value = "Where results go; a new folder under cdetect-out unless given.")
          @Nullable Path out,
      @Setting("Replace an earlier result in the output folder.") boolean overwrite,
      @Setting("Exit 10 if the verdict is changed, 11 if incomplete.") boolean failOnChange,
      @Setting("The same, but only new changes count.") boolean failOnNew) {
    public static final Output DEFAULTS = new Output(null, false, false, false);

    /** The exit for a verdict, and for the verdict if only new events counted. */
    public Exit exit(Verdict verdict, Verdict onNew, boolean badInput) {
      return (failOnChange ? verdict.exit() : Exit.DONE)
          .or(failOnNew ? onNew.exit() : Exit.DONE)
          .or(badInput ? Exit.INPUT : Exit.DONE);
    }
  }

  /** The videos that a result has. */
  public record Videos(
      @Setting("Also write review.mp4, with the events' boxes.") boolean writeVideo,
      @Setting("Also write a short video of each event.") boolean clips) {
    public static final Videos DEFAULTS = new Videos(false, false);
  }

  /** The masks that a fixed camera's result has. */
  public record Masks(@Setting("Which frames get a mask.") MaskWriter.Kept masks) {
    public static final Masks DEFAULTS = new Masks(MaskWriter.Kept.EVENTS);
  }

  /** How the process works and speaks. */
  public record Execution(
      @Setting(label = "FILE", value = "Take options from a TOML file, or from a report.json.")
          @Nullable Path config,
      @Setting("How many processor cores to use; all unless given.") @Nullable Integer threads,
      @Setting("Show no progress or warnings.") boolean quiet,
      @Setting("Also show settings, timings, and where an error arose.") boolean verbose,
      @Setting("Print the summary as JSON.") boolean json) {
    public static final Execution DEFAULTS = new Execution(null, null, false, false, false);

    public Execution {
      Checks.range("threads", threads, 1, 1024);
      if (quiet && verbose) {
        throw Failure.usage("--quiet and --verbose contradict each other");
      }
    }

    public ChangeDetector detector() {
      return ChangeDetector.open(requireNonNullElse(threads, Integer.MAX_VALUE));
    }
  }
}
