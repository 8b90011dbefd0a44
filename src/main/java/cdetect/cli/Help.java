package cdetect.cli;

import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Option;
import cdetect.jobs.settings.Preset;
import cdetect.storage.Build;
import java.io.PrintStream;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Answers {@code --help} and {@code --version}. */
final class Help {
  private Help() {}

  /** Prints what was asked for; false if no help was. */
  static boolean answer(ParseResult parsed, PrintStream out) {
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.hasMatchedOption(Grammar.VERSION)) {
      out.println("cdetect " + Build.version("cdetect"));
      Stream.of("DJL", "PyTorch", "OpenCV", "FFmpeg")
          .forEach(library ->
              out.println(library + " " + Build.version(library.toLowerCase(Locale.ROOT))));
      out.println("Java " + Runtime.version());
      return true;
    }
    if (!parsed.hasMatchedOption(Grammar.HELP)
        && !last.hasMatchedOption(Grammar.HELP)
        && !last.hasMatchedOption(Grammar.HELP_ALL)) {
      return false;
    }
    CommandLine root = Grammar.commandLine(last.hasMatchedOption(Grammar.HELP_ALL));
    root.getSubcommands().getOrDefault(last.commandSpec().name(), root).usage(out);
    return true;
  }

  /** An option's help, with the defaults that the presets give it. */
  static String describe(Option<?> option, Command command) {
    if ((command != Command.RUN && command != Command.BACKGROUND) || option.isFlag()) {
      return option.help();
    }
    Mode mode = Mode.valueOf(command.name());
    String usual = Preset.DEFAULT.defaults(mode, null, null).get(option.name());
    String paper = Preset.PAPER.defaults(mode, null, null).get(option.name());
    return option.help()
        + (usual == null ? "" : " Default: " + usual + ".")
        + (paper == null || paper.equals(usual) ? "" : " Paper: " + paper + ".");
  }
}
