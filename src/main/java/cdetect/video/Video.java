package cdetect.video;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.storage.Checksums;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * An input that has been checked and can be read: a video file, a still, or a folder of images or
 * videos.
 *
 * @param files the file itself, or the folder's images in order
 * @param fps the rate of an input that has no timestamps, or {@link #OWN_RATE}
 * @param size as a player shows the first frame
 * @param declaredDuration in seconds, 0 when unknown; never trusted for times
 * @param levels how 16-bit grey is brought to 8 bits
 * @param images null unless the frames are the caller's own
 * @param parts empty unless it is a folder of videos
 * @param recordedAt the first frame's time, if the file has it
 */
public record Video(
    Path path,
    List<Path> files,
    double fps,
    Resolution size,
    double declaredDuration,
    Levels levels,
    @Nullable Images images,
    List<Part> parts,
    @Nullable OffsetDateTime recordedAt) {
  public static final int MAX_SIDE = 8192;

  /** The longest video of which a timeline is kept. */
  public static final double MAX_SECONDS = 8 * 3600 + 1;

  /** For {@code fps}: what a raw stream declares, and {@link #IMAGES_PER_SECOND} for images. */
  public static final double OWN_RATE = 0;

  public static final int IMAGES_PER_SECOND = 10;

  public Video(Path path, List<Path> files, double fps, Resolution size, double declaredDuration) {
    this(path, files, fps, size, declaredDuration, Levels.FULL, null, List.of(), null);
  }

  /** Makes BGR pictures by number, which its caller owns. */
  public record Images(int count, IntFunction<Mat> maker) {
    Mat picture(int frame, Resolution size) {
      try (Mats mats = new Mats()) {
        return Pictures.resized(mats.own(maker.apply(frame)), size);
      }
    }
  }

  public static Video of(int count, IntFunction<Mat> pictures, double fps) {
    OpenCv.load();
    try (Mats mats = new Mats()) {
      Resolution size = Pictures.resolution(mats.own(pictures.apply(0)));
      Path name = Path.of("the images");
      checkSize(name, size.width(), size.height());
      return new Video(
          name,
          List.of(),
          fps,
          size,
          count / fps,
          Levels.FULL,
          new Images(count, pictures),
          List.of(),
          null);
    }
  }

  /** The SHA-256 of the files, or of the images' pixels. */
  public String checksum() {
    if (images == null) {
      return Checksums.remembered(files);
    }
    MessageDigest digest = Checksums.start();
    for (int frame = 0; frame < images.count(); frame++) {
      try (Mats mats = new Mats()) {
        digest.update(Pictures.bytes(mats.own(images.picture(frame, size))));
      }
    }
    return Checksums.finish(digest);
  }

  /** How much of a span it says that it has; 0 if it does not say. */
  public double secondsIn(Span span) {
    return Math.max(0, Math.min(span.end(), declaredDuration) - span.start());
  }

  /** One line if reading it met damage; none otherwise. */
  public List<String> damageIn(Extent extent) {
    double lost = extent.damaged().stream().mapToDouble(Span::length).sum();
    return extent.damaged().stream()
        .limit(1)
        .map(first ->
            "%s: damaged or cut short; %s s could not be read, the first at %s"
                .formatted(path, Words.decimal(lost, 1), Words.clock(first.start())))
        .toList();
  }

  /** Opens an input and decodes its first frame, so that a bad one is refused before any work. */
  public static Video open(Path path, double fps) {
    if (!Files.isDirectory(path)) {
      try (Decoder decoder = firstFrame(path)) {
        double duration = decoder.container().declaredDuration();
        return new Video(
                path,
                List.of(path),
                fps,
                decoder.displayedSize(),
                duration,
                Levels.FULL,
                null,
                List.of(),
                decoder.container().recordedAt())
            .withLevelsFor(decoder);
      }
    }
    List<Path> videos = RecordingFolder.videos(path);
    if (!videos.isEmpty()) {
      return joined(path, Parts.of(videos, fps), fps);
    }
    double rate = imageRate(fps);
    List<Path> images = ImageFolder.images(path);
    try (Decoder decoder = firstReadable(images)) {
      return new Video(path, images, rate, decoder.displayedSize(), images.size() / rate)
          .withLevelsFor(decoder);
    }
  }

  private static Video joined(Path folder, List<Part> parts, double fps) {
    Part sound = parts.stream().filter(part -> part.video() != null).findFirst().orElseThrow();
    Video first = requireNonNull(sound.video());
    return new Video(
        folder,
        parts.stream().map(Part::file).toList(),
        fps,
        first.size,
        parts.getLast().start() + parts.getLast().duration(),
        first.levels,
        null,
        parts,
        sound.start() == 0 ? first.recordedAt : null);
  }

  private static Decoder firstReadable(List<Path> images) {
    for (int i = 0; ; i++) {
      try {
        return firstFrame(images.get(i));
      } catch (Failure e) {
        if (e.exit() != Exit.INPUT || i == images.size() - 1) {
          throw e;
        }
      }
    }
  }

  private Video withLevelsFor(Decoder first) {
    return Levels.suit(first.frame())
        ? new Video(
            path, files, fps, size, declaredDuration, Levels.of(this), null, parts, recordedAt)
        : this;
  }

  static double imageRate(double fps) {
    return fps == OWN_RATE ? IMAGES_PER_SECOND : fps;
  }

  /** Whether a file is known to need no rate: it has timestamps, or just one picture. */
  public static boolean isTimed(Path file) {
    if (Files.isDirectory(file)) {
      List<Path> videos = RecordingFolder.videos(file);
      return !videos.isEmpty() && isTimed(videos.getFirst());
    }
    try (Decoder decoder = firstFrame(file)) {
      Container container = decoder.container();
      return !container.isUntimed() || (container.isStill() && !decoder.hasMore());
    } catch (Failure e) {
      return false; // Opening it will make the better complaint.
    }
  }

  /** Returns a decoder that holds the file's first frame. */
  static Decoder firstFrame(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Failure.input(file, "not a regular file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (in.read() < 0) {
        throw Failure.input(file, "the file is empty");
      }
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
    Decoder decoder = new Decoder(file);
    try {
      if (!decoder.next()) {
        throw Failure.input(
            file,
            "has no frame that can be decoded: it is damaged, not a video, or over "
                + MAX_SIDE
                + " pixels a side");
      }
      return decoder;
    } catch (RuntimeException e) {
      decoder.close();
      throw e;
    }
  }

  public static Failure tooLong(Path path) {
    return Failure.input(
        path,
        "lasts longer than the limit of 8 hours; split it, or choose a part with --start and --end");
  }

  static void checkSize(Path file, int width, int height) {
    if (width > MAX_SIDE || height > MAX_SIDE) {
      throw Failure.input(
          file, "is " + width + "x" + height + "; the limit is " + MAX_SIDE + " pixels a side");
    }
  }

  public boolean isImageSequence() {
    return images != null || (parts.isEmpty() && !files.getFirst().equals(path));
  }

  /**
   * Starts reading the frames whose times lie in a span. Numbers and times still count from the
   * start.
   */
  public Frames frames(Span span) {
    return new Frames(this, span);
  }

  /** Decodes every frame, to count them and find any damage. */
  public Extent scan() {
    try (Frames frames = frames(Span.ALL).hurryingFor(new Resolution(1, 1))) {
      while (frames.next()) {
        // Reading a frame counts it.
      }
      return frames.extent();
    }
  }

  /** The files that an input consists of. */
  public static List<Path> filesOf(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    List<Path> videos = RecordingFolder.videos(path);
    return videos.isEmpty()
        ? ImageFolder.images(path)
        : Parts.of(videos, OWN_RATE).stream().map(Part::file).toList();
  }

  FrameSource source(double start) {
    if (images != null) {
      return new MemorySource(images, fps);
    }
    return !parts.isEmpty()
        ? new PartsSource(parts)
        : isImageSequence() ? new FolderSource(this) : SeekingSource.of(this, start);
  }
}
