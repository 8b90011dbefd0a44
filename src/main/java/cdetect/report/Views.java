package cdetect.report;

import cdetect.background.EventDetector;
import cdetect.history.Remembered;
import cdetect.history.RouteHistory;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.storage.Disk;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** The pictures on a report's cards: reference, target and heat map of one frame. */
public final class Views {
  /** A report has cards for no more events than this. */
  public static final int MOST = 200;

  public static final int PIXELS = 960 * 540;

  /** The frame on which a user draws regions. */
  static final String FRAME = "views/000000-frame.jpg";

  private Views() {}

  static String files(int frame) {
    return "views/" + ResultFolder.numbered(frame);
  }

  /** The strongest events, in order of time. */
  public static List<Event> shown(List<Event> events) {
    return events.stream()
        .map(Event::withOnlyItsBestBox)
        .sorted(Comparator.comparingDouble(Event::score).reversed())
        .limit(MOST)
        .sorted(Comparator.comparingDouble(Event::start))
        .toList();
  }

  /**
   * Copies the pictures of earlier events, so that the result stands alone. They keep their
   * numbers, unless two have one.
   */
  public static Report withEarlier(ResultFolder folder, Report report, RouteHistory.Review review) {
    return report.gone() == null
        ? report
        : report.edit(draft -> {
          Set<Integer> taken = new HashSet<>();
          draft.gone = review.gone().stream().map(one -> copied(folder, one, taken)).toList();
          draft.unchecked =
              review.unchecked().stream().map(one -> copied(folder, one, taken)).toList();
        });
  }

  private static Event copied(ResultFolder folder, Remembered earlier, Set<Integer> taken) {
    int id =
        IntStream.iterate(earlier.event().id(), next -> next + 1)
            .filter(taken::add)
            .findFirst()
            .orElseThrow();
    String file = "views/" + ResultFolder.numbered(id) + "-earlier.jpg";
    if (Files.exists(earlier.picture())) {
      Disk.writeAtomically(
          Disk.createFolder(folder.workPath().resolve("views")).resolveSibling(file),
          out -> Files.copy(earlier.picture(), out));
    }
    return earlier
        .event()
        .edit(draft -> {
          draft.id = id;
          draft.picture = null;
          draft.clip = null;
          draft.origin = earlier.origin().withPicture(file);
        });
  }

  /** For a route, whose map has been written. The pictures stay the caller's. */
  public static void write(
      ResultFolder folder, int frame, Mat reference, Mat target, double threshold) {
    try (Mats mats = new Mats()) {
      Mat map =
          mats.own(
              Pictures.read(
                  folder.workPath().resolve(ResultFolder.pngName("maps", frame)),
                  Imgcodecs.IMREAD_ANYDEPTH));
      map.convertTo(map, CvType.CV_8U, 255 / 65535.0 / Math.max(0.1, 1.3 * threshold));
      write(folder, frame, reference, target, map);
    }
  }

  /** For a fixed camera. */
  public static void write(
      ResultFolder folder, int frame, EventDetector.Snapshot snapshot, Resolution size) {
    try (Mats mats = new Mats()) {
      write(
          folder,
          frame,
          mats.own(Pictures.of(size, snapshot.background())),
          mats.own(Pictures.of(size, snapshot.picture())),
          mats.own(Pictures.of(size, snapshot.mask())));
    }
  }

  private static void write(ResultFolder folder, int frame, Mat reference, Mat target, Mat heat) {
    Resolution size = Pictures.resolution(target).atMost(PIXELS);
    try (Mats mats = new Mats()) {
      folder.write(
          files(frame) + "-reference.jpg",
          Pictures.encode(mats.own(Pictures.resized(reference, size)), ".jpg"));
      folder.write(
          files(frame) + "-target.jpg",
          Pictures.encode(mats.own(Pictures.resized(target, size)), ".jpg"));
      Mat levels = mats.own(Pictures.resized(heat, size.atMost(240 * 135)));
      Mat colours = mats.empty();
      Imgproc.applyColorMap(levels, colours, Imgproc.COLORMAP_TURBO);
      Imgproc.cvtColor(colours, colours, Imgproc.COLOR_BGR2BGRA);
      Core.insertChannel(mats.own(levels.mul(levels, 0.7 / 255)), colours, 3);
      folder.write(files(frame) + "-heat.png", Pictures.encode(colours, ".png"));
    }
  }
}
