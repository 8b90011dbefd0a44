package cdetect.batch;

import static cdetect.video.RecordingFolder.isVideo;

import cdetect.evaluation.PairScores;
import cdetect.evaluation.Truth;
import cdetect.evaluation.Vdao;
import cdetect.jobs.Mode;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.settings.ConfigFile;
import cdetect.settings.Options;
import cdetect.storage.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds every clip with truth under a folder. Each is named by its path there. */
final class Dataset {
  private static final String TRUTH = ".truth.json";
  private final Path root;
  private final List<Entry> entries = new ArrayList<>();
  private final Set<Path> visited = new HashSet<>();

  private Dataset(Path root) {
    this.root = root;
  }

  static List<Entry> find(Path root) {
    if (!Files.isDirectory(root)) {
      throw Failure.input(root, "no such folder");
    }
    Dataset dataset = new Dataset(root.toAbsolutePath().normalize());
    dataset.search(dataset.root);
    Set<String> names = new HashSet<>();
    for (Entry entry : dataset.entries) {
      if (!names.add(entry.name()) || BatchIndex.isReserved(entry.name())) {
        throw Failure.input(
            root, "the name '" + entry.name() + "' is taken twice; rename one of its clips");
      }
    }
    return dataset.entries;
  }

  private void search(Path folder) {
    try {
      if (!visited.add(folder.toRealPath())) {
        return;
      }
    } catch (IOException e) {
      throw Failure.input(folder, e);
    }
    List<Path> files =
        Disk.list(folder).stream().filter(file -> !nameOf(file).startsWith(".")).toList();
    if (Files.isDirectory(folder.resolve("groundtruth"))) {
      Path input =
          files.stream()
              .filter(file ->
                  nameOf(file).equals("input") || (stem(file).equals("input") && isVideo(file)))
              .findFirst()
              .orElse(folder.resolve("input"));
      add(folder, Mode.BACKGROUND, Options.NONE.with("input", input.toString()), folder);
      return;
    }
    if (Stream.of("t0", "t1", "mask").map(folder::resolve).allMatch(Files::isDirectory)) {
      addPairs(folder);
      return;
    }
    for (Path file : files) {
      if (Files.isDirectory(file)) {
        search(file);
      } else if (nameOf(file).endsWith(TRUTH)) {
        add(
            file.resolveSibling(nameOf(file).substring(0, nameOf(file).length() - TRUTH.length())),
            Mode.RUN,
            videosNamedIn(file),
            file);
      } else if (Vdao.hasNameOfOne(file)) {
        files.stream()
            .filter(video -> isVideo(video) && stem(video).equals(stem(file)))
            .findFirst()
            .filter(_ -> Vdao.looksLikeOne(file))
            .ifPresent(video -> addVdao(file, video, files));
      }
    }
  }

  /** The layout of PCD and VL-CMU-CD. A file that is missing fails its own pair. */
  private void addPairs(Path folder) {
    Map<String, Map<String, Path>> parts = new HashMap<>();
    for (String part : List.of("t0", "t1", "mask")) {
      Disk.list(folder.resolve(part)).stream()
          .filter(file -> PairScores.isMask(file) && !nameOf(file).startsWith("."))
          .forEach(file -> parts.computeIfAbsent(stem(file), _ -> new HashMap<>()).put(part, file));
    }
    new TreeMap<>(parts)
        .forEach((name, files) -> {
          Function<String, Path> file =
              part -> files.getOrDefault(part, folder.resolve(part).resolve(name + ".png"));
          add(
              folder.resolve(name),
              Mode.RUN,
              Options.NONE.with("ref", file.apply("t0")).with("target", file.apply("t1")),
              file.apply("mask"));
        });
  }

  /** None if the file is unsound, which its own row will then say. */
  private static Options videosNamedIn(Path file) {
    try {
      Truth truth = Truth.read(file);
      Options videos =
          truth.target() == null
              ? Options.NONE
              : Options.NONE.with("target", Disk.beside(file, truth.target()).toString());
      return truth.reference() == null
          ? videos
          : videos.with("ref", Disk.beside(file, truth.reference()).toString());
    } catch (Failure e) {
      return Options.NONE;
    }
  }

  /**
   * Unless the clip's configuration names its reference, that is the {@code ref} video with the
   * most similar name.
   */
  private void addVdao(Path annotations, Path video, List<Path> files) {
    Path clip = video.resolveSibling(stem(video));
    Options videos = Options.NONE.with("target", video.toString());
    boolean configured = ConfigFile.sets(config(clip), "ref");
    Optional<Path> reference =
        files.stream()
            .filter(file -> !configured && isVideo(file) && nameOf(file).startsWith("ref"))
            .max(Comparator.comparingDouble(file -> Words.likeness(stem(file), stem(video))));
    add(
        clip,
        Mode.RUN,
        reference.map(file -> videos.with("ref", file.toString())).orElse(videos),
        annotations);
  }

  private void add(Path clip, Mode mode, Options videos, Path truth) {
    String name =
        clip.equals(root)
            ? nameOf(root)
            : root.relativize(clip).toString().replace(File.separatorChar, '/');
    entries.add(new Entry(name, mode, videos.with("truth", truth.toString()), config(clip)));
  }

  private static @Nullable Path config(Path clip) {
    return Optional.of(clip.resolveSibling(nameOf(clip) + ".toml"))
        .filter(Files::exists)
        .orElse(null);
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static String stem(Path file) {
    return nameOf(file).replaceFirst("\\.[^.]*$", "");
  }
}
