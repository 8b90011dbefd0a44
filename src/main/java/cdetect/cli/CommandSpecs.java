package cdetect.cli;

import cdetect.jobs.JobOptions;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.settings.ConfigFile;
import cdetect.settings.Option;
import cdetect.settings.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** Describes the commands to picocli, and turns what it parsed into options. */
final class CommandSpecs {
  static final String HELP = "--help";
  static final String HELP_ALL = "--help-all";
  static final String VERSION = "--version";

  private CommandSpecs() {}

  /** The whole command line. Unless {@code complete}, help leaves out the rarer options. */
  static CommandLine commandLine(boolean complete) {
    CommandSpec root = CommandSpec.create().name("cdetect");
    root.usageMessage()
        .description("Says what changed between two videos of one route, where and when.")
        .customSynopsis("cdetect COMMAND [options]")
        .footer(
            "",
            "Example:",
            "  " + Command.RUN.examples.lines().findFirst().orElseThrow(),
            "",
            "'cdetect help COMMAND' describes a command.");
    root.addOption(flag("Show this help.", "-h", HELP))
        .addOption(flag("Show the versions of cdetect and its libraries.", "-V", VERSION));
    for (Command command : Command.values()) {
      root.addSubcommand(Words.of(command), spec(command, complete));
    }
    // An @ begins many file names, and none of them is a file of arguments.
    return new CommandLine(root)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(22);
  }

  private static CommandSpec spec(Command command, boolean complete) {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage()
        .description(command.summary)
        .sortOptions(false)
        .customSynopsis(
            ("cdetect " + Words.of(command) + " " + command.operand).strip()
                + (command.options().isEmpty() ? "" : " [options]"))
        .footer(("Examples:\n" + command.examples.indent(2)).lines().toArray(String[]::new))
        .footerHeading("%n")
        .optionListHeading("%n");
    if (!command.operand.isEmpty()) {
      spec.addPositional(
          PositionalParamSpec.builder()
              .index(command.operand.endsWith("...") ? "0..*" : "0")
              .arity("0..1")
              .paramLabel(command.operand)
              .type(command.operand.endsWith("...") ? String[].class : String.class)
              .hidden(true)
              .build());
    }
    for (List<Option> named : command.options()) {
      Option option = named.getFirst();
      List<String> choices =
          named.stream().flatMap(one -> one.choices().stream()).distinct().toList();
      OptionSpec.Builder builder =
          OptionSpec.builder(option.toString())
              .description(Help.describe(option, command))
              .hidden(!complete && !command.common().contains(option.name()));
      if (option.isFlag()) {
        builder.type(boolean.class).arity("0");
      } else {
        builder
            .type(option.isRepeated() ? String[].class : String.class)
            .arity("1")
            .paramLabel(option.label());
      }
      if (!choices.isEmpty()) {
        builder.paramLabel(String.join("|", choices)).completionCandidates(choices);
      }
      spec.addOption(builder.build());
    }
    spec.addOption(flag("Show the common options.", "-h", HELP));
    return spec.addOption(flag("Show every option.", HELP_ALL));
  }

  private static OptionSpec flag(String help, String... names) {
    return OptionSpec.builder(names).type(boolean.class).description(help).build();
  }

  static ParseResult parse(String... arguments) {
    try {
      return commandLine(true).parseArgs(arguments);
    } catch (CommandLine.ParameterException e) {
      List<String> guesses =
          e instanceof CommandLine.UnmatchedArgumentException unmatched
              ? unmatched.getSuggestions()
              : List.of();
      String hint = guesses.isEmpty() ? "" : "did you mean " + String.join(" or ", guesses) + "? ";
      throw Failure.usage(
          e.getMessage()
              + " ("
              + hint
              + "see '"
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help')");
    }
  }

  static Command command(ParseResult parsed) {
    if (!parsed.hasSubcommand()) {
      throw Failure.usage("no command was given (see 'cdetect --help')");
    }
    return Command.valueOf(parsed.subcommand().commandSpec().name().toUpperCase(Locale.ROOT));
  }

  static List<String> operands(ParseResult parsed) {
    Command command = command(parsed);
    List<String> operands =
        parsed.subcommand().matchedPositionalsSet().stream()
            .flatMap(matched -> matched.originalStringValues().stream())
            .toList();
    String operand = operands.isEmpty() ? "" : operands.getFirst();
    boolean choice = command.operand.contains("|");
    if (choice
        ? !operand.matches(command.operand)
        : operand.isEmpty() != command.operand.isEmpty()) {
      throw Failure.usage("'cdetect " + Words.of(command) + "' needs " + command.operand);
    }
    return operands;
  }

  static Options options(ParseResult parsed) {
    Command command = command(parsed);
    Map<String, List<String>> given = new LinkedHashMap<>();
    for (OptionSpec matched : parsed.subcommand().matchedOptionsSet()) {
      given.put(
          matched.longestName().substring(2),
          matched.typeInfo().isBoolean() ? List.of("true") : matched.originalStringValues());
    }
    Options typed = new Options(given).checked(command.records());
    return typed.overFile(
        ConfigFile.read(typed.bind(JobOptions.Execution.DEFAULTS).config(), command.records()));
  }
}
