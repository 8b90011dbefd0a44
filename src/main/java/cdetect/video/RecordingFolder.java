package cdetect.video;

import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.storage.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a folder of images from a folder of videos, and passes over what cameras write beside them.
 */
public final class RecordingFolder {
  private static final Pattern VIDEO =
      Pattern.compile(
          "(?is)[^.].*\\.(mp4|m4v|avi|mov|mkv|webm|mpe?g|m?ts|m2ts|wmv|asf|flv|3gp|mxf|dav|h26[45]|26[45])");

  private RecordingFolder() {}

  public static boolean isVideo(Path file) {
    return VIDEO.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** The videos of a folder; none if it is a folder of images. */
  static List<Path> videos(Path folder) {
    List<Path> files = Disk.list(folder).stream().filter(file -> !Files.isDirectory(file)).toList();
    List<Path> videos = files.stream().filter(RecordingFolder::isVideo).toList();
    Set<String> names =
        videos.stream()
            .flatMap(video -> Stream.of(stem(video), name(video)))
            .collect(Collectors.toSet());
    long images =
        files.stream()
            .filter(file -> ImageFolder.isImage(file) && !names.contains(stem(file)))
            .count();
    if (!videos.isEmpty() && images > 0) {
      throw Failure.input(
          folder,
          "has %s and %s; a recording is made of the one or the other"
              .formatted(Words.count(videos.size(), "video"), Words.count((int) images, "image")));
    }
    return videos;
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  private static String stem(Path file) {
    return name(file).replaceFirst("\\.[^.]*$", "");
  }
}
