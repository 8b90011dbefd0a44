package cdetect.cli;

import static java.util.Objects.requireNonNull;

import cdetect.batch.Batch;
import cdetect.batch.BatchSummary;
import cdetect.batch.Evaluation;
import cdetect.jobs.AcceptCommand;
import cdetect.jobs.Job;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.jobs.ModelsCommand;
import cdetect.jobs.Outcome;
import cdetect.jobs.Probe;
import cdetect.model.Exit;
import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.report.Sheets;
import cdetect.settings.Options;
import cdetect.storage.Json;
import cdetect.work.Progress;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.AutoComplete;

/** Hands each command to the code that does it, and prints what comes back. */
final class Actions {
  private final Options options;
  private final JobOptions.Execution execution;
  private final PrintStream out;
  private final PrintStream err;
  private final Progress progress;

  Actions(Options options, PrintStream out, PrintStream err) {
    execution = options.bind(JobOptions.Execution.DEFAULTS);
    this.options = options;
    this.out = out;
    this.err = err;
    this.progress = execution.quiet() ? Progress.SILENT : new ConsoleProgress(err);
  }

  Exit perform(Command command, List<String> operands) {
    String operand = operands.isEmpty() ? "" : operands.getFirst();
    try {
      return switch (command) {
        case RUN -> job(Mode.RUN);
        case ACCEPT ->
            print(
                options.bind(AcceptCommand.DEFAULTS).run(operands).stream()
                    .map(Words::printable)
                    .collect(Collectors.joining(System.lineSeparator())));
        case PROBE -> probe(Probe.of(Path.of(operand), options.bind(Probe.Rate.DEFAULTS)));
        case COMPLETION -> print(AutoComplete.bash("cdetect", CommandSpecs.commandLine(true)));
        case EVALUATE -> summarise(Evaluation.run(Path.of(operand), options, progress));
        case BATCH -> summarise(Batch.run(Path.of(operand), options, progress));
        case BACKGROUND -> job(Mode.BACKGROUND);
        case MODELS -> models(operand.equals("fetch"));
      };
    } finally {
      progress.end();
    }
  }

  private Exit job(Mode mode) {
    Outcome outcome = Job.run(mode, options, progress);
    Report report = outcome.report();
    report.warnings().forEach(warning -> progress.note("warning: " + warning));
    report.problems().forEach(problem -> err.println("cdetect: " + problem));
    if (execution.verbose()) {
      progress.note("settings: " + Json.line(report.settings()));
      progress.note("seconds: " + Json.line(report.seconds()));
    }
    out.println(execution.json() ? Summary.json(outcome) : Summary.text(outcome));
    return outcome.exit(options.bind(JobOptions.Output.DEFAULTS));
  }

  private Exit print(String text) {
    out.println(text);
    return Exit.DONE;
  }

  private Exit probe(Probe probe) {
    probe.problems().forEach(problem -> err.println("cdetect: " + problem));
    return print(Json.pretty(probe)).or(probe.problems().isEmpty() ? Exit.DONE : Exit.INPUT);
  }

  private Exit summarise(BatchSummary summary) {
    progress.end();
    summary.problems().forEach(problem -> err.println("cdetect: " + Words.printable(problem)));
    if (execution.json()) {
      out.println(Json.line(summary.json()));
    } else if (!summary.tables().isEmpty()) {
      summary.tables().forEach(table -> out.println(Sheets.text(table) + "\n"));
      summary.warnings().forEach(warning -> out.println("Warning: " + Words.printable(warning)));
      out.println(
          "Review: "
              + requireNonNull(options.bind(JobOptions.Output.DEFAULTS).out())
                  .resolve(summary.page()));
    }
    return summary.exit();
  }

  private Exit models(boolean fetch) {
    ModelsCommand models = options.bind(ModelsCommand.DEFAULTS);
    if (fetch) {
      models.fetch(progress);
    }
    models.list().forEach(out::println);
    return Exit.DONE;
  }
}
