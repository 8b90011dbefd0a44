package cdetect.jobs;

import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Options;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.network.Architecture;
import cdetect.network.Hub;
import cdetect.network.ModelFolder;
import cdetect.network.Published;
import cdetect.work.Progress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The {@code models} command: which weights a folder has, and filling it. */
public final class ModelShelf {
  private final ModelFolder folder;
  private final Optional<Architecture> chosen;

  public ModelShelf(Options options) {
    folder =
        options
            .find(Catalog.TO)
            .map(to -> new ModelFolder(to, Hub.fromEnvironment()))
            .orElseGet(ModelFolder::cache);
    chosen = options.find(Catalog.NETWORK);
  }

  /**
   * Fetches the chosen network, or all. Of all, the default preset's must arrive; VGG13 may fail.
   */
  public void fetch(Progress progress) {
    for (Architecture architecture : architectures()) {
      try {
        folder.fetch(architecture, progress);
      } catch (Failure e) {
        if (chosen.isPresent() || architecture != Architecture.VGG13) {
          throw e;
        }
        progress.note(
            "warning: VGG13, which only --preset paper needs, was not fetched: " + e.getMessage());
      }
    }
  }

  /** One line per network. */
  public List<String> list() {
    return architectures().stream()
        .map(architecture -> {
          Published published = Published.of(architecture);
          return String.format(
              Locale.ROOT,
              "%-7s %-22s %-13s %s",
              Words.of(architecture),
              published.name(),
              published.licence(),
              folder.isSound(architecture) ? folder.file(architecture) : "not downloaded");
        })
        .toList();
  }

  private List<Architecture> architectures() {
    return chosen.map(List::of).orElse(List.of(Architecture.values()));
  }
}
