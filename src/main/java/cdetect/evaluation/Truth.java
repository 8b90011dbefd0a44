package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.storage.Json;
import cdetect.video.Extent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one target video: a {@code .truth.json} file.
 *
 * @param alignment the reference frame of each target frame; null entries are off the route
 */
public record Truth(
    @Nullable String reference,
    @Nullable String target,
    int width,
    int height,
    double fps,
    int frames,
    @Nullable List<@Nullable Integer> alignment,
    @Nullable List<Change> changes) {
  private static final long MAX_BYTES = 256L << 20;

  /**
   * One physical change, with a box in each frame that shows it.
   *
   * @param optional whether it is too slight or doubtful to demand: then it counts neither way
   */
  public record Change(@Nullable String label, List<Box> boxes, boolean optional) {
    public Change {
      boxes = List.copyOf(boxes);
    }

    public Change(@Nullable String label, List<Box> boxes) {
      this(label, boxes, false);
    }
  }

  public static Truth read(Path file) {
    checkLength(file);
    return Json.read(file, Truth.class).checked(file);
  }

  static void checkLength(Path file) {
    if (file.toFile().length() > MAX_BYTES) {
      throw Failure.input(file, "is over the limit of 256 MB for truth");
    }
  }

  Truth checked(Path file) {
    if (width <= 0 || height <= 0 || fps <= 0 || frames <= 0) {
      throw Failure.input(file, "needs a positive width, height, fps and frames");
    }
    if (alignment != null && alignment.size() != frames) {
      throw Failure.input(
          file, "its alignment has " + alignment.size() + " entries for " + frames + " frames");
    }
    for (Change change : knownChanges()) {
      if (change == null) {
        throw Failure.input(file, "one of its changes is null");
      }
      for (Box box : change.boxes()) {
        String which = "the box of '" + change.label() + "' in frame " + box.frame();
        if (box.frame() < 0 || box.frame() >= frames) {
          throw Failure.input(file, which + " is past its " + frames + " frames");
        }
        if (box.width() <= 0 || box.height() <= 0) {
          throw Failure.input(file, which + " has no width or height");
        }
        if (box.x() >= width
            || box.y() >= height
            || box.x() + box.width() <= 0
            || box.y() + box.height() <= 0) {
          throw Failure.input(file, which + " lies outside its " + size() + " picture");
        }
      }
    }
    return this;
  }

  public Resolution size() {
    return new Resolution(width, height);
  }

  public List<Change> knownChanges() {
    return changes == null ? List.of() : changes;
  }

  public void checkSize(Path file, Resolution video) {
    if (!size().equals(video)) {
      throw Failure.input(file, "is for a " + size() + " video, but the target is " + video);
    }
  }

  /**
   * Refuses truth for a video of another length. Damage, or an early end, explains a shorter one.
   */
  public void checkFrames(Path file, Extent extent, Extent referenceExtent) {
    if (extent.frames() > frames || (extent.frames() < frames && extent.isExact())) {
      throw Failure.input(
          file, "is for " + frames + " frames, but the target has " + extent.frames());
    }
    int last =
        alignment == null
            ? 0
            : alignment.stream()
                .filter(Objects::nonNull)
                .mapToInt(Integer::intValue)
                .max()
                .orElse(0);
    if (last >= referenceExtent.frames() && referenceExtent.isExact()) {
      throw Failure.input(
          file,
          "aligns to reference frame "
              + last
              + ", but the reference has "
              + referenceExtent.frames()
              + " frames");
    }
  }

  boolean demands(int change) {
    return !knownChanges().get(change).optional();
  }

  /** The true boxes of each frame, each with the number of its change. */
  Map<Integer, List<Labelled>> boxesByFrame() {
    return IntStream.range(0, knownChanges().size())
        .boxed()
        .flatMap(change ->
            knownChanges().get(change).boxes().stream().map(box -> new Labelled(change, box)))
        .collect(Collectors.groupingBy(labelled -> labelled.box().frame()));
  }

  record Labelled(int change, Box box) {}
}
