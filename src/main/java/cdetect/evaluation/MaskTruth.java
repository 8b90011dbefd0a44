package cdetect.evaluation;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.storage.Disk;
import cdetect.storage.Text;
import cdetect.video.Extent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * A fixed camera's true masks, in CDnet's layout.
 *
 * @param masks the scored ones, by frame; {@code gt000001.png} belongs to frame 0
 * @param region black where nothing is scored
 */
public record MaskTruth(NavigableMap<Integer, Path> masks, Optional<Path> region) {
  private static final Pattern NAME = Pattern.compile("(?i)gt(\\d{1,9})\\.(png|bmp)");
  private static final Pattern LIMITS = Pattern.compile("\\s*(\\d{1,9})\\s+(\\d{1,9})\\s*");

  /** Takes a video's folder, or the {@code groundtruth} folder in it. */
  public static MaskTruth read(Path given) {
    Path folder = given.endsWith("groundtruth") ? given.resolve("..").normalize() : given;
    NavigableMap<Integer, Path> masks = new TreeMap<>();
    for (Path file : Disk.list(folder.resolve("groundtruth"))) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (name.matches()) {
        masks.put(Integer.parseInt(name.group(1)) - 1, file);
      }
    }
    Path limits = folder.resolve("temporalROI.txt");
    if (Files.exists(limits)) {
      Matcher numbers = LIMITS.matcher(Text.read(limits));
      if (!numbers.matches()) {
        throw Failure.input(
            limits, "should hold the numbers of the first and the last scored mask");
      }
      masks.headMap(Integer.parseInt(numbers.group(1)) - 1).clear();
      masks.tailMap(Integer.parseInt(numbers.group(2))).clear();
    }
    if (masks.isEmpty()) {
      throw Failure.input(given, "has no mask to score, such as groundtruth/gt000001.png");
    }
    return new MaskTruth(masks, Optional.of(folder.resolve("ROI.bmp")).filter(Files::exists));
  }

  /** The files whose content decides the scores. */
  public List<Path> files() {
    return Stream.concat(masks.values().stream(), region.stream()).toList();
  }

  public void checkSize(Resolution video) {
    pixels(masks.firstEntry().getValue(), video);
  }

  public void checkFrames(Extent extent) {
    if (masks.lastKey() >= extent.frames() && extent.isExact()) {
      throw Failure.input(
          masks.lastEntry().getValue(),
          "is for frame " + masks.lastKey() + ", but the video has " + extent.frames() + " frames");
    }
  }

  /** Null if there is no region of this size. CDnet's masks mark the outside too. */
  byte @Nullable [] regionPixels(Resolution size) {
    try (Mats mats = new Mats()) {
      return region
          .map(file -> mats.own(Pictures.read(file, Imgcodecs.IMREAD_GRAYSCALE)))
          .filter(mask -> Pictures.resolution(mask).equals(size))
          .map(Pictures::bytes)
          .orElse(null);
    }
  }

  static byte[] pixels(Path file, Resolution size) {
    try (Mats mats = new Mats()) {
      Mat mask = mats.own(Pictures.read(file, Imgcodecs.IMREAD_GRAYSCALE));
      if (!Pictures.resolution(mask).equals(size)) {
        throw Failure.input(file, "is " + Pictures.resolution(mask) + ", but the video is " + size);
      }
      return Pictures.bytes(mask);
    }
  }
}
