package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.TruthFile;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.model.Failure;
import cdetect.settings.ConfigFile;
import cdetect.settings.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job of a batch or an evaluation.
 *
 * @param name its result's folder, relative to the output folder
 * @param inputs what it reads; no other option overrides these
 * @param config its own configuration file
 */
record Entry(String name, Mode mode, Options inputs, @Nullable Path config) {
  /** Its own options win over the shared file's, and the command line's over both. */
  Options options(Options all) {
    Options own =
        ConfigFile.read(
            config,
            Stream.concat(mode.settings().stream(), Stream.of(JobOptions.Reference.DEFAULTS))
                .toList());
    Options options =
        inputs
            .over(all.takenBy(List.of(JobOptions.TrueMasks.DEFAULTS)))
            .over(mode.settingsAmong(all.typed()))
            .over(own)
            .over(mode.settingsAmong(all));
    if (mode == Mode.RUN && !(options.has("ref") && options.has("target"))) {
      TruthFile _ =
          new TruthFile(truth()); // It says what is wrong with a file that cannot be read.
      throw Failure.input(truth(), "does not say which its reference and target videos are");
    }
    // Masks that are scored are all kept, so that any tool can score them again.
    return mode == Mode.BACKGROUND && inputs.has("truth")
        ? options.over(Options.NONE.with("masks", "all"))
        : options;
  }

  Path truth() {
    return requireNonNull(inputs.bind(JobOptions.Scoring.DEFAULTS).truth());
  }
}
