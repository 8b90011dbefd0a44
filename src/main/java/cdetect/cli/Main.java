package cdetect.cli;

import cdetect.jobs.JobOptions;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.settings.Options;
import java.io.PrintStream;
import java.util.Arrays;
import picocli.CommandLine;

/** The {@code cdetect} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(System.out, System.err, arguments));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(PrintStream out, PrintStream err, String... arguments) {
    Exit exit = perform(out, err, arguments);
    // A PrintStream throws nothing, and only remembers that a write failed.
    if (out.checkError()) {
      err.println("cdetect: cannot write to standard output");
      return exit.or(Exit.MACHINE).code();
    }
    return exit.code();
  }

  private static Exit perform(PrintStream out, PrintStream err, String... arguments) {
    boolean verbose = Arrays.asList(arguments).contains("--verbose");
    try {
      CommandLine.ParseResult parsed = CommandSpecs.parse(Help.asOption(arguments));
      if (Help.answer(parsed, out)) {
        return Exit.DONE;
      }
      Options options = CommandSpecs.options(parsed);
      verbose = options.bind(JobOptions.Execution.DEFAULTS).verbose();
      return new Actions(options, out, err)
          .perform(CommandSpecs.command(parsed), CommandSpecs.operands(parsed));
    } catch (RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown);
      err.println("cdetect: " + failure.getMessage());
      if (verbose) {
        failure.printStackTrace(err);
      }
      return failure.exit();
    }
  }
}
