package cdetect.imaging;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.storage.Checksums;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/**
 * The parts of the view that are left out: the user's rectangles, the non-black pixels of the
 * user's images, and cells that cdetect found by itself. The masks are the target's; see {@link
 * #inReference}.
 */
public final class Ignored {
  public static final Ignored NOTHING =
      new Ignored(new Regions(List.of(), List.of()), new Resolution(1, 1));

  /** A mask with less black than this is a photograph, or is inverted. */
  private static final double LEAST_WATCHED = 0.1;

  private static final Pattern RECTANGLE =
      Pattern.compile(
          "\\s*(\\d{1,6})\\s*,\\s*(\\d{1,6})\\s*,\\s*(\\d{1,6})\\s*,\\s*(\\d{1,6})\\s*");
  private static final Pattern NUMBERS = Pattern.compile("[-+\\d\\s.,;x]*|(?s).*\\x00.*");

  /** What the user asked to leave out, and, if anything, to keep. */
  private record Regions(List<String> ignore, List<String> only) {
    boolean isEmpty() {
      return ignore.isEmpty() && only.isEmpty();
    }
  }

  private final Regions regions;
  private final Resolution frame;
  private final Map<Resolution, byte[]> masks = new ConcurrentHashMap<>();

  private final List<Grid> found;
  private final @Nullable Ignored reference;

  private Ignored(Regions regions, Resolution frame) {
    this(regions, frame, List.of(), null);
  }

  private Ignored(
      Regions regions, Resolution frame, List<Grid> found, @Nullable Ignored reference) {
    this.reference = reference;
    this.found = found;
    this.regions = regions;
    this.frame = frame;
  }

  /** Reads regions that were given in the pixels of a frame of this size. */
  public static Ignored of(List<String> ignore, List<String> only, Resolution frame) {
    Regions regions = new Regions(ignore, only);
    if (regions.isEmpty()) {
      return NOTHING;
    }
    Ignored ignored = new Ignored(regions, frame);
    try (Mats mats = new Mats()) {
      if (Core.countNonZero(mats.own(ignored.mask(frame))) == frame.area()) {
        throw Failure.usage(
            (only.isEmpty()
                    ? "--ignore covers the whole picture, which leaves"
                    : "--only and --ignore leave")
                + " nothing to inspect");
      }
    }
    return ignored;
  }

  /** Whether a region names an image file, rather than trying to be a rectangle. */
  public static boolean isImage(String region) {
    return !NUMBERS.matcher(region).matches();
  }

  /**
   * Also ignores the cells that are not 0, of one grid over the target and one over the reference.
   *
   * @param size of the target's frame
   */
  public Ignored and(Grid targetCells, Grid referenceCells, Resolution size) {
    return new Ignored(
        regions,
        size,
        foundAnd(targetCells),
        new Ignored(regions, size, inReference().foundAnd(referenceCells), null));
  }

  private List<Grid> foundAnd(Grid cells) {
    return cells.max() == 0 ? found : Stream.concat(found.stream(), Stream.of(cells)).toList();
  }

  /** What is left out of the reference's frames, which may have other bars and captions. */
  public Ignored inReference() {
    return reference == null ? this : reference;
  }

  public boolean isEmpty() {
    return regions.isEmpty() && found.isEmpty();
  }

  /** Returns 255 where a pixel is ignored even in part, and 0 elsewhere. The caller owns it. */
  public Mat mask(Resolution size) {
    return Pictures.of(size, masks.computeIfAbsent(size, this::draw));
  }

  /** The opposite of {@link #mask}. */
  public Mat watched(Resolution size) {
    Mat watched = mask(size);
    Core.bitwise_not(watched, watched);
    return watched;
  }

  /** The share of a picture of this size that is not ignored, or of one pixel if that is more. */
  public double watchedShare(Resolution size) {
    try (Mats mats = new Mats()) {
      return Math.max(1.0, Core.countNonZero(mats.own(watched(size)))) / size.area();
    }
  }

  /** The share of the frame that is ignored. */
  public double share() {
    return isEmpty() ? 0 : 1 - watchedShare(frame);
  }

  /** Paints the ignored parts of a picture grey, so that nothing in them can be matched. */
  public void blank(Mat picture) {
    if (!isEmpty()) {
      try (Mats mats = new Mats()) {
        picture.setTo(Scalar.all(118), mats.own(mask(Pictures.resolution(picture))));
      }
    }
  }

  /** Changes when the ignored pixels do. */
  public String checksum() {
    MessageDigest digest = Checksums.start();
    digest.update(masks.computeIfAbsent(frame, this::draw));
    return Checksums.finish(digest);
  }

  private byte[] draw(Resolution size) {
    OpenCv.load();
    try (Mats mats = new Mats()) {
      Mat mask = mats.own(Pictures.filled(frame, regions.only().isEmpty() ? 0 : 255));
      for (String region : regions.only()) {
        mask.setTo(Scalar.all(0), region("--only", region, mats));
      }
      for (Grid cells : found) {
        Mat bytes = mats.own(cells.toMat());
        bytes.convertTo(bytes, CvType.CV_8U);
        Core.max(mask, mats.own(Pictures.resized(bytes, frame, Imgproc.INTER_NEAREST_EXACT)), mask);
      }
      for (String region : regions.ignore()) {
        Mat cells = region("--ignore", region, mats);
        if (isImage(region) && Core.countNonZero(cells) > (1 - LEAST_WATCHED) * frame.area()) {
          throw Failure.usage(
              "--ignore "
                  + region
                  + " leaves under 10% of the picture; a mask is black where the picture is inspected");
        }
        Core.max(mask, cells, mask);
      }
      Mat scaled = mats.own(Pictures.resized(mask, size));
      Core.compare(scaled, Scalar.all(0), scaled, Core.CMP_GT);
      return Pictures.bytes(scaled);
    }
  }

  private Mat region(String option, String region, Mats mats) {
    if (isImage(region)) {
      return mats.own(
          Pictures.resized(
              mats.own(Pictures.nonBlack(Path.of(region))), frame, Imgproc.INTER_NEAREST_EXACT));
    }
    Mat cells = mats.own(Pictures.filled(frame, 0));
    Imgproc.rectangle(cells, rectangle(option, region), Scalar.all(255), Imgproc.FILLED);
    return cells;
  }

  private Rect rectangle(String option, String region) {
    Matcher numbers = RECTANGLE.matcher(region);
    if (!numbers.matches()) {
      throw Failure.usage(
          option + " '" + region + "': give x,y,width,height in whole pixels, or an image");
    }
    int[] n = IntStream.rangeClosed(1, 4).map(i -> Integer.parseInt(numbers.group(i))).toArray();
    if (n[0] >= frame.width() || n[1] >= frame.height() || n[2] == 0 || n[3] == 0) {
      throw Failure.usage(option + " '" + region + "' covers no part of the " + frame + " picture");
    }
    return new Rect(n[0], n[1], n[2], n[3]);
  }
}
