package cdetect.video;

import cdetect.model.Failure;
import cdetect.storage.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the images of a folder, in natural order: {@code 2.png} before {@code 10.png}. */
final class ImageFolder {
  private static final Pattern IMAGE =
      Pattern.compile(
          "(?is)[^.].*\\.(png|jpe?g|jfif|bmp|tiff?|webp|p[bgpn]m|jp2|gif|hei[cf]|hif|avif)");
  private static final Pattern PAGED = Pattern.compile("(?is).*\\.(png|tiff?|gif|avif)");
  private static final Pattern UNSUPPORTED = Pattern.compile("(?is)[^.].*\\.jxl");
  private static final Pattern DIGITS = Pattern.compile("0*(\\d+)");

  private ImageFolder() {}

  static List<Path> images(Path folder) {
    Map<String, Path> images = new TreeMap<>();
    for (Path file : Disk.list(folder)) {
      String name = file.getFileName().toString();
      if (UNSUPPORTED.matcher(name).matches()) { // Skipping it would skip a part of the route.
        throw Failure.input(file, "this image format is not supported; convert it to JPEG or PNG");
      }
      if (IMAGE.matcher(name).matches() && !Files.isDirectory(file)) {
        images.put(sortKey(name), file);
      }
    }
    if (images.isEmpty()) {
      throw Failure.input(folder, "a folder with no images or videos in it");
    }
    return List.copyOf(images.values());
  }

  static boolean isImage(Path file) {
    return IMAGE.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** Whether a second picture in the file would be a page or a frame, not a preview. */
  static boolean mayHavePages(Path image) {
    return PAGED.matcher(image.toString()).matches();
  }

  /** Puts each number's length before it, so that text order becomes number order. */
  static String sortKey(String name) {
    return DIGITS
            .matcher(name.toLowerCase(Locale.ROOT))
            .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1))
        + '\0'
        + name;
  }
}
