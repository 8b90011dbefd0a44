package cdetect.jobs.settings;

import cdetect.network.Architecture;
import cdetect.network.Precision;
import cdetect.network.Processor;
import cdetect.report.MaskWriter;
import cdetect.route.comparison.Fusion;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Every option of cdetect. Defaults are in {@link Preset}. */
public final class Catalog {
  /** How two pictures are compared, or how a fixed camera's background is modelled. */
  public enum Method {
    VGG(Mode.RUN),
    ZNCC(Mode.RUN),
    KDE(Mode.BACKGROUND),
    DIAGONAL(Mode.BACKGROUND),
    MOG2(Mode.BACKGROUND);

    final Mode mode;

    Method(Mode mode) {
      this.mode = mode;
    }
  }

  /** What confirms a candidate change. */
  public enum Confirm {
    DINOV2,
    NONE
  }

  /** How key frames find their place in the reference. */
  public enum Aligner {
    SEQUENCE,
    GREEDY,
    LOCAL
  }

  /** How the reference frame is laid over the target frame. */
  public enum Registration {
    HOMOGRAPHY,
    NONE
  }

  public static final Option<Path> REF =
      Option.path("ref", "REF", "The reference: a video, a still, or a folder of images.");
  public static final Option<Path> TARGET =
      Option.path("target", "TARGET", "The patrol to inspect.");
  public static final Option<Path> INPUT =
      Option.path("input", "INPUT", "The fixed camera's video, or a folder of its images.");
  public static final Option<Path> TRUTH =
      Option.path("truth", "PATH", "Score the result against this truth, in metrics.json.");
  public static final Option<Path> OUT =
      Option.path("out", "DIR", "Where results go; a new folder under cdetect-out unless given.");
  public static final Option<Boolean> OVERWRITE =
      Option.flag("overwrite", "Replace an earlier result in the output folder.");
  public static final Option<Boolean> FAIL_ON_CHANGE =
      Option.flag("fail-on-change", "Exit 10 if the verdict is changed, 11 if incomplete.");
  public static final Option<Integer> THREADS =
      Option.integer("threads", 1, 1024, "How many processor cores to use; all unless given.");
  public static final Option<Boolean> NO_CACHE =
      Option.flag("no-cache", "Neither read nor keep anything derived from the videos.");
  public static final Option<Boolean> QUIET = Option.flag("quiet", "Show no progress or warnings.");
  public static final Option<Boolean> VERBOSE =
      Option.flag("verbose", "Also show settings, timings, and where an error arose.");
  public static final Option<Boolean> JSON = Option.flag("json", "Print the summary as JSON.");
  public static final Option<Path> CONFIG =
      Option.path("config", "FILE", "Take options from a TOML file, or from a report.json.");
  public static final Option<Path> RESULTS =
      Option.path("results", "DIR", "Score the results in this folder, and run nothing.");
  public static final Option<Boolean> TABLES =
      Option.flag("tables", "Reproduce the papers' tables, in tables.md.");
  public static final Option<Path> BASELINE =
      Option.path("baseline", "SUMMARY", "Exit 12 if a figure is worse than in this summary.json.");
  public static final Option<Double> TOLERANCE =
      Option.number(
          "tolerance", "T", 0, 1000, "How much worse a figure may get; 0.01 unless given.");
  public static final Option<Shard> SHARD =
      new Option<>("shard", "I/N", Shard::parse, "Run every Nth row, from row I; I counts from 0.");
  public static final Option<Path> TO =
      Option.path("to", "DIR", "The folder to fill, for --models; the cache unless given.");

  public static final Option<Preset> PRESET =
      Option.choice(
          "preset",
          "The set of defaults: cdetect's best, or the published method.",
          Preset.values());
  public static final Option<Method> METHOD =
      Option.choice(
          "method",
          "The detector: vgg or zncc for run; kde, diagonal or mog2 for background.",
          Method.values());
  public static final Option<Double> THRESHOLD =
      Option.number("threshold", "T", 0, 1, "From 0 to 1; a higher one reports less.");
  public static final Option<String> IGNORE =
      new Option<>(
          "ignore",
          "REGION",
          text -> text,
          "Leave out x,y,width,height, or an image's non-black pixels. May be repeated.");
  public static final Option<Double> FPS =
      Option.number("fps", "N", 0.001, 1000, "The frame rate of images or a raw stream.");
  public static final Option<Double> MIN_COVERAGE =
      Option.number(
          "min-coverage", "C", 0, 1, "The share that must be inspected for a clear verdict.");
  public static final Option<Double> START =
      Option.time("start", "Inspect from this time: seconds or HH:MM:SS.");
  public static final Option<Double> END = Option.time("end", "Inspect up to this time.");

  public static final Option<Double> REF_START =
      Option.time("ref-start", "Use the reference from this time.");
  public static final Option<Double> REF_END =
      Option.time("ref-end", "Use the reference up to this time.");
  public static final Option<Architecture> NETWORK =
      Option.choice("network", "The network whose features make the maps.", Architecture.values());
  public static final Option<Confirm> CONFIRM =
      Option.choice("confirm", "The second network that changes are judged by.", Confirm.values());
  public static final Option<Double> SIMILARITY =
      Option.number(
          "similarity",
          "TC",
          0,
          1,
          "Choose key frames by the paper's Algorithm 1, with this cosine.");
  public static final Option<Aligner> ALIGNER =
      Option.choice("aligner", "How frames find their place in the reference.", Aligner.values());
  public static final Option<Integer> FRONT =
      Option.integer("front", 1, 100_000, "How many key frames ahead the greedy aligner looks.");
  public static final Option<Integer> BACK =
      Option.integer("back", 0, 100_000, "How many key frames back the greedy aligner looks.");
  public static final Option<Registration> REGISTRATION =
      Option.choice(
          "registration", "How the reference is laid over the target.", Registration.values());
  public static final Option<Scales> SCALES =
      new Option<>("scales", "WxH,...", Scales::parse, "The sizes at which frames are compared.");
  public static final Option<Fusion> FUSION =
      Option.choice("fusion", "How the maps of several scales are weighted.", Fusion.values());
  public static final Option<Precision> PRECISION =
      Option.choice(
          "precision",
          "The networks' arithmetic; auto is the fastest that runs here.",
          Precision.values());
  public static final Option<Processor> DEVICE =
      Option.choice("device", "What runs the networks.", Processor.values());
  public static final Option<Path> MODELS =
      Option.path("models", "DIR", "Read weights from this folder, and open no connection.");

  public static final Option<MaskWriter.Kept> MASKS =
      Option.choice("masks", "Which frames get a mask.", MaskWriter.Kept.values());
  public static final Option<Double> MIN_AREA =
      Option.number(
          "min-area", "SHARE", 0, 1, "The share of the picture that an event must cover.");
  public static final Option<Double> MIN_DURATION =
      Option.time("min-duration", "How long an event must last, in seconds.");
  public static final Option<Double> INCIDENT_GAP =
      Option.time("incident-gap", "Events fewer seconds apart than this are one incident.");
  public static final Option<Boolean> MORPHOLOGY =
      Option.flag("morphology", "Clean up the masks of the paper's method.");
  public static final Option<Boolean> THRESHOLD_MAP =
      Option.flag("threshold-map", "Write the paper's thresholds as thresholds.png.");

  public static final Option<Boolean> WRITE_VIDEO =
      Option.flag("write-video", "Also write review.mp4, with the events' boxes.");

  private static final List<Option<?>> BACKGROUND_SETTINGS =
      List.of(MASKS, MIN_AREA, MIN_DURATION, INCIDENT_GAP, MORPHOLOGY, THRESHOLD_MAP);
  private static final List<Option<?>> SHARED_SETTINGS =
      List.of(PRESET, METHOD, THRESHOLD, IGNORE, FPS, MIN_COVERAGE, START, END, WRITE_VIDEO);
  private static final List<Option<?>> ROUTE_SETTINGS =
      List.of(
          REF_START,
          REF_END,
          NETWORK,
          CONFIRM,
          SIMILARITY,
          ALIGNER,
          FRONT,
          BACK,
          REGISTRATION,
          SCALES,
          FUSION,
          PRECISION,
          DEVICE,
          MODELS);

  private Catalog() {}

  /** The options that shape a job's result, and that its report therefore records. */
  public static List<Option<?>> settingsOf(Mode mode) {
    return Stream.concat(
            SHARED_SETTINGS.stream(),
            (mode == Mode.RUN ? ROUTE_SETTINGS : BACKGROUND_SETTINGS).stream())
        .toList();
  }

  public static boolean isSetting(Option<?> option) {
    return Stream.of(Mode.values()).anyMatch(mode -> settingsOf(mode).contains(option));
  }
}
