package cdetect.cli;

import static cdetect.jobs.settings.Catalog.BASELINE;
import static cdetect.jobs.settings.Catalog.CONFIG;
import static cdetect.jobs.settings.Catalog.FAIL_ON_CHANGE;
import static cdetect.jobs.settings.Catalog.FPS;
import static cdetect.jobs.settings.Catalog.IGNORE;
import static cdetect.jobs.settings.Catalog.INPUT;
import static cdetect.jobs.settings.Catalog.JSON;
import static cdetect.jobs.settings.Catalog.MASKS;
import static cdetect.jobs.settings.Catalog.MODELS;
import static cdetect.jobs.settings.Catalog.NETWORK;
import static cdetect.jobs.settings.Catalog.NO_CACHE;
import static cdetect.jobs.settings.Catalog.OUT;
import static cdetect.jobs.settings.Catalog.OVERWRITE;
import static cdetect.jobs.settings.Catalog.PRESET;
import static cdetect.jobs.settings.Catalog.QUIET;
import static cdetect.jobs.settings.Catalog.REF;
import static cdetect.jobs.settings.Catalog.RESULTS;
import static cdetect.jobs.settings.Catalog.SHARD;
import static cdetect.jobs.settings.Catalog.TABLES;
import static cdetect.jobs.settings.Catalog.TARGET;
import static cdetect.jobs.settings.Catalog.THREADS;
import static cdetect.jobs.settings.Catalog.THRESHOLD;
import static cdetect.jobs.settings.Catalog.TO;
import static cdetect.jobs.settings.Catalog.TOLERANCE;
import static cdetect.jobs.settings.Catalog.TRUTH;
import static cdetect.jobs.settings.Catalog.VERBOSE;
import static cdetect.jobs.settings.Catalog.WRITE_VIDEO;
import static cdetect.jobs.settings.Catalog.settingsOf;

import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Option;
import java.util.List;
import java.util.stream.Stream;

/** cdetect's commands, and what each takes. */
enum Command {
  RUN(
      "",
      "Compare a patrol video with a reference video.",
      """
      cdetect run --ref monday.mp4 --target tuesday.mp4
      cdetect run --ref a.mp4 --target b.mp4 --ignore 0,0,420,60 --fail-on-change\
      """),
  BACKGROUND(
      "",
      "Find what moves in front of a fixed camera.",
      """
      cdetect background --input gate.mp4
      cdetect background --input frames --fps 25 --masks all --out gate\
      """),
  EVALUATE(
      "DATA",
      "Run and score every clip with truth under a folder.",
      """
      cdetect evaluate sample-data --out scores
      cdetect evaluate sample-data --out scores --baseline last/summary.json\
      """),
  BATCH(
      "JOBS.csv",
      "Run the rows of a list: name,ref,target, and optionally mode and config.",
      """
      cdetect batch tonight.csv --out tonight
      cdetect batch tonight.csv --out tonight --shard 0/4\
      """),
  PROBE("INPUT", "Print what is understood of a video, as JSON.", "cdetect probe patrol.mp4"),
  MODELS(
      "list|fetch",
      "List the networks' weights, or download them.",
      """
      cdetect models fetch --to weights\
      """),
  COMPLETION("", "Print a completion script for bash or zsh.", "eval \"$(cdetect completion)\"");

  private static final List<Option<?>> PROCESS = List.of(CONFIG, THREADS, QUIET, VERBOSE, JSON);

  /** What follows the command's name, other than options; empty if nothing does. */
  final String operand;

  final String summary;
  final String examples;

  Command(String operand, String summary, String examples) {
    this.operand = operand;
    this.summary = summary;
    this.examples = examples;
  }

  /** The options that {@code --help} shows. */
  List<Option<?>> common() {
    return switch (this) {
      case RUN ->
          List.of(REF, TARGET, OUT, OVERWRITE, THRESHOLD, IGNORE, WRITE_VIDEO, FAIL_ON_CHANGE);
      case BACKGROUND -> List.of(INPUT, OUT, OVERWRITE, THRESHOLD, IGNORE, MASKS, FAIL_ON_CHANGE);
      case EVALUATE -> List.of(OUT, BASELINE, TOLERANCE, RESULTS, TABLES, PRESET);
      case BATCH -> List.of(OUT, SHARD, THRESHOLD, FAIL_ON_CHANGE);
      case MODELS -> List.of(TO, NETWORK, QUIET);
      case PROBE -> List.of(FPS);
      case COMPLETION -> List.of();
    };
  }

  List<Option<?>> options() {
    List<List<Option<?>>> further =
        switch (this) {
          case RUN -> List.of(List.of(TRUTH), settingsOf(Mode.RUN), List.of(NO_CACHE), PROCESS);
          case BACKGROUND -> List.of(List.of(TRUTH), settingsOf(Mode.BACKGROUND), PROCESS);
          case EVALUATE, BATCH ->
              List.of(
                  List.of(OVERWRITE, FAIL_ON_CHANGE, NO_CACHE),
                  settingsOf(Mode.RUN),
                  settingsOf(Mode.BACKGROUND),
                  PROCESS);
          case PROBE, MODELS, COMPLETION -> List.of();
        };
    return Stream.concat(common().stream(), further.stream().flatMap(List::stream))
        .distinct()
        .toList();
  }
}
