package cdetect.jobs.many;

import cdetect.evaluation.TruthFile;
import cdetect.jobs.Job;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.ConfigFile;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.model.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One job of many.
 *
 * @param name its result's folder, relative to the output folder
 * @param inputs what it reads; no other option overrides these
 * @param config its own configuration file
 */
record Entry(String name, Mode mode, Options inputs, Optional<Path> config) {
  /** Its own options win over the shared file's, and the command line's over both. */
  Job job(Options all) {
    Options own =
        ConfigFile.read(
            config,
            Stream.concat(Catalog.settingsOf(mode).stream(), Stream.of(Catalog.REF)).toList());
    Options options = inputs.over(all.typed().forMode(mode)).over(own).over(all.forMode(mode));
    if (mode == Mode.RUN && !options.given().containsAll(List.of(Catalog.REF, Catalog.TARGET))) {
      Path truth = inputs.require(Catalog.TRUTH);
      TruthFile _ = new TruthFile(truth); // It says what is wrong with a file that cannot be read.
      throw Failure.input(truth, "does not say which its reference and target videos are");
    }
    // Masks that are scored are all kept, so that any tool can score them again.
    return Job.of(
        mode,
        mode == Mode.BACKGROUND && inputs.given().contains(Catalog.TRUTH)
            ? options.over(Options.NONE.with(Catalog.MASKS, "all"))
            : options);
  }
}
