package cdetect.jobs;

import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.network.Architecture;
import cdetect.network.Hub;
import cdetect.network.ModelFolder;
import cdetect.network.Published;
import cdetect.settings.Setting;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code models} command: which weights a folder has, and filling it. */
public record ModelsCommand(
    @Setting(label = "DIR", value = "The folder to fill, for --models; the cache unless given.")
        @Nullable Path to,
    @Setting("The one network to list or fetch.") @Nullable Architecture network,
    @Setting("Show no progress or warnings.") boolean quiet) {
  public static final ModelsCommand DEFAULTS = new ModelsCommand(null, null, false);

  private ModelFolder folder() {
    return to == null ? ModelFolder.cache() : new ModelFolder(to, Hub.fromEnvironment());
  }

  /**
   * Fetches the chosen network, or all. Of all, the default preset's must arrive; VGG13 may fail.
   */
  public void fetch(Progress progress) {
    for (Architecture architecture : architectures()) {
      try {
        folder().fetch(architecture, progress);
      } catch (Failure e) {
        if (network != null || architecture != Architecture.VGG13) {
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
              folder().isSound(architecture) ? folder().file(architecture) : "not downloaded");
        })
        .toList();
  }

  private List<Architecture> architectures() {
    return network == null ? List.of(Architecture.values()) : List.of(network);
  }
}
