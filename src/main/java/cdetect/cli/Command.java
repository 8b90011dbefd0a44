package cdetect.cli;

import cdetect.batch.BatchOptions;
import cdetect.jobs.AcceptCommand;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.jobs.ModelsCommand;
import cdetect.jobs.Probe;
import cdetect.settings.Option;
import cdetect.settings.Options;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** cdetect's commands, and what each takes. */
enum Command {
  RUN(
      "",
      "Compare a patrol video with a reference video.",
      "ref target out overwrite threshold ignore previous accepted fail-on-change fail-on-new config json",
      """
      cdetect run --ref monday.mp4 --target tuesday.mp4
      cdetect run --ref a.mp4 --target b.mp4 --ignore 0,0,420,60 --fail-on-change\
      """),
  BACKGROUND(
      "",
      "Find what moves in front of a fixed camera.",
      "input out overwrite threshold ignore masks fail-on-change config json",
      """
      cdetect background --input gate.mp4
      cdetect background --input frames --fps 25 --masks all --out gate\
      """),
  EVALUATE(
      "DATA",
      "Run and score every clip with truth under a folder.",
      "out baseline tolerance results tables preset config json",
      """
      cdetect evaluate sample-data --out scores
      cdetect evaluate sample-data --out scores --baseline last/summary.json\
      """),
  BATCH(
      "JOBS.csv",
      "Run the rows of a list: name,ref,target, and optionally mode and config.",
      "out shard threshold fail-on-change config json",
      """
      cdetect batch tonight.csv --out tonight
      cdetect batch tonight.csv --out tonight --shard 0/4\
      """),
  ACCEPT(
      "RESULT ID...",
      "Accept changes of a result, so that later patrols do not alarm for them.",
      "to any-change note",
      """
      cdetect accept monday 1 3 --to east-accepted --note "the new printer"
      cdetect run --ref ref.mp4 --target tuesday.mp4 --accepted east-accepted\
      """),
  PROBE(
      "INPUT", "Print what is understood of a video, as JSON.", "fps", "cdetect probe patrol.mp4"),
  MODELS(
      "list|fetch",
      "List the networks' weights, or download them.",
      "to network quiet",
      "cdetect models fetch --to weights"),
  COMPLETION(
      "", "Print a completion script for bash or zsh.", "", "eval \"$(cdetect completion)\"");

  /** What follows the command's name, other than options; empty if nothing does. */
  final String operand;

  final String summary;
  final String examples;
  private final String common;

  Command(String operand, String summary, String common, String examples) {
    this.operand = operand;
    this.summary = summary;
    this.common = common;
    this.examples = examples;
  }

  /** The names of the options that {@code --help} shows. */
  List<String> common() {
    return List.of(common.split(" "));
  }

  /** The records that its options are bound to, with their defaults. */
  List<Record> records() {
    Stream<Record> own =
        switch (this) {
          case RUN ->
              Stream.of(
                  JobOptions.Reference.DEFAULTS,
                  JobOptions.Target.DEFAULTS,
                  JobOptions.Scoring.DEFAULTS);
          case BACKGROUND -> Stream.of(JobOptions.Input.DEFAULTS, JobOptions.Scoring.DEFAULTS);
          case EVALUATE -> Stream.of(BatchOptions.Scores.DEFAULTS, JobOptions.TrueMasks.DEFAULTS);
          case BATCH -> Stream.of(BatchOptions.Rows.DEFAULTS);
          case ACCEPT -> Stream.of(AcceptCommand.DEFAULTS);
          case PROBE -> Stream.of(Probe.Rate.DEFAULTS);
          case MODELS -> Stream.of(ModelsCommand.DEFAULTS);
          case COMPLETION -> Stream.of();
        };
    List<Mode> modes =
        switch (this) {
          case RUN, BACKGROUND -> List.of(Mode.valueOf(name()));
          case EVALUATE, BATCH -> List.of(Mode.values());
          default -> List.of();
        };
    return modes.isEmpty()
        ? own.toList()
        : Stream.of(
                own,
                Stream.<Record>of(JobOptions.Output.DEFAULTS),
                modes.stream().flatMap(mode -> mode.settings().stream()),
                Stream.<Record>of(JobOptions.Execution.DEFAULTS))
            .flatMap(Function.identity())
            .toList();
  }

  /**
   * Each name's options, the common ones first. A command for both modes may have two of a name.
   */
  Collection<List<Option>> options() {
    List<String> first = common();
    return Options.optionsOf(records()).stream()
        .sorted(
            Comparator.comparingInt(option ->
                first.contains(option.name()) ? first.indexOf(option.name()) : first.size()))
        .collect(Collectors.groupingBy(Option::name, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
