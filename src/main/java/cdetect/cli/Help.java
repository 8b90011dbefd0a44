package cdetect.cli;

import cdetect.api.RouteOptions;
import cdetect.jobs.Mode;
import cdetect.settings.Binder;
import cdetect.settings.Option;
import cdetect.storage.Build;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Answers {@code --help} and {@code --version}. */
final class Help {
  private static final Map<String, Object> RUN = defaults(Mode.RUN);
  private static final Map<String, Object> BACKGROUND = defaults(Mode.BACKGROUND);
  private static final Map<String, Object> PAPER = Binder.values(RouteOptions.paper());

  private Help() {}

  /** Prints what was asked for; false if no help was. */
  static boolean answer(ParseResult parsed, PrintStream out) {
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.hasMatchedOption(CommandSpecs.VERSION)) {
      out.println("cdetect " + Build.version("cdetect"));
      Stream.of("DJL", "PyTorch", "OpenCV", "FFmpeg")
          .forEach(library ->
              out.println(library + " " + Build.version(library.toLowerCase(Locale.ROOT))));
      out.println("Java " + Runtime.version());
      return true;
    }
    if (!parsed.hasMatchedOption(CommandSpecs.HELP)
        && !last.hasMatchedOption(CommandSpecs.HELP)
        && !last.hasMatchedOption(CommandSpecs.HELP_ALL)) {
      return false;
    }
    CommandLine root = CommandSpecs.commandLine(last.hasMatchedOption(CommandSpecs.HELP_ALL));
    root.getSubcommands().getOrDefault(last.commandSpec().name(), root).usage(out);
    return true;
  }

  /** An option's help, with the defaults that the presets give it. */
  static String describe(Option option, Command command) {
    if (command != Command.RUN && command != Command.BACKGROUND) {
      return option.help();
    }
    Object usual = (command == Command.RUN ? RUN : BACKGROUND).get(option.name());
    Object paper = command == Command.RUN ? PAPER.get(option.name()) : null;
    return option.help()
        + (usual == null || option.isRepeated() ? "" : " Default: " + usual + ".")
        + (paper == null || paper.equals(usual) ? "" : " Paper: " + paper + ".");
  }

  private static Map<String, Object> defaults(Mode mode) {
    Map<String, Object> values = new HashMap<>();
    mode.settings().forEach(record -> values.putAll(Binder.values(record)));
    return values;
  }

  /** {@code cdetect help run} is {@code cdetect run --help}. */
  static String[] asOption(String... arguments) {
    return arguments.length > 0 && arguments[0].equals("help")
        ? Stream.concat(Arrays.stream(arguments).skip(1), Stream.of(CommandSpecs.HELP))
            .toArray(String[]::new)
        : arguments;
  }
}
