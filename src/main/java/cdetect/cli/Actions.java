package cdetect.cli;

import cdetect.jobs.Job;
import cdetect.jobs.ModelShelf;
import cdetect.jobs.Outcome;
import cdetect.jobs.Probe;
import cdetect.jobs.many.Batch;
import cdetect.jobs.many.Evaluation;
import cdetect.jobs.many.Tally;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.report.Sheets;
import cdetect.storage.Json;
import cdetect.work.Progress;
import java.io.PrintStream;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Hands each command to the code that does it, and prints what comes back. */
final class Actions {
  private final Options options;
  private final PrintStream out;
  private final PrintStream err;
  private final Progress progress;

  Actions(Options options, PrintStream out, PrintStream err) {
    if (options.isSet(Catalog.QUIET) && options.isSet(Catalog.VERBOSE)) {
      throw Failure.usage("--quiet and --verbose contradict each other");
    }
    this.options = options;
    this.out = out;
    this.err = err;
    this.progress = options.isSet(Catalog.QUIET) ? Progress.SILENT : new ConsoleProgress(err);
  }

  Exit perform(Command command, String operand) {
    try {
      return switch (command) {
        case RUN -> job(Mode.RUN);
        case PROBE -> probe(Probe.of(Path.of(operand), options));
        case COMPLETION -> print(AutoComplete.bash("cdetect", Grammar.commandLine(true)));
        case EVALUATE -> many(Evaluation.run(Path.of(operand), options, progress));
        case BATCH -> many(Batch.run(Path.of(operand), options, progress));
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
    if (options.isSet(Catalog.VERBOSE)) {
      progress.note("settings: " + Json.line(report.settings()));
      progress.note("seconds: " + Json.line(report.seconds()));
    }
    out.println(options.isSet(Catalog.JSON) ? Summary.json(outcome) : Summary.text(outcome));
    return outcome.exit(options.isSet(Catalog.FAIL_ON_CHANGE));
  }

  private Exit print(String text) {
    out.println(text);
    return Exit.DONE;
  }

  private Exit probe(Probe probe) {
    probe.problems().forEach(problem -> err.println("cdetect: " + problem));
    return print(Json.pretty(probe)).or(probe.problems().isEmpty() ? Exit.DONE : Exit.INPUT);
  }

  private Exit many(Tally tally) {
    progress.end();
    tally.problems().forEach(problem -> err.println("cdetect: " + Words.printable(problem)));
    if (options.isSet(Catalog.JSON)) {
      out.println(Json.line(tally.json()));
    } else if (!tally.tables().isEmpty()) {
      tally.tables().forEach(table -> out.println(Sheets.text(table) + "\n"));
      tally.warnings().forEach(warning -> out.println("Warning: " + Words.printable(warning)));
      out.println("Review: " + options.require(Catalog.OUT).resolve(tally.page()));
    }
    return tally.exit();
  }

  private Exit models(boolean fetch) {
    ModelShelf shelf = new ModelShelf(options);
    if (fetch) {
      shelf.fetch(progress);
    }
    shelf.list().forEach(out::println);
    return Exit.DONE;
  }
}
