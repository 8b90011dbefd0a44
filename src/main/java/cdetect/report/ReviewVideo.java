package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import cdetect.route.compression.Traversal;
import cdetect.video.Fetcher;
import cdetect.video.Frames;
import cdetect.video.Mp4Writer;
import cdetect.video.Timeline;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;

/**
 * {@code review.mp4}, or an event's clip: the target with its events' boxes, beside the reference
 * if there is one.
 */
public final class ReviewVideo {
  private static final int PANE_PIXELS = 640 * 360;
  private static final double FPS = 10;

  /**
   * A box or a place in the reference glides from one key frame to the next only if they are this
   * close.
   */
  private static final double GLIDE_SECONDS = 2;

  /** A clip begins and ends this far from its event, and shows at most so much of it. */
  private static final double MARGIN_SECONDS = 1;

  private static final double CLIP_SECONDS = 10;

  private final Path file;
  private final Report report;
  private final Span span;
  private final Progress progress;
  private final Resolution shown;
  private final Resolution pane;
  private final Deque<Event> coming;
  private final List<Event> current = new ArrayList<>();

  private ReviewVideo(Path file, Report report, List<Event> events, Span span, Progress progress) {
    this.file = file;
    this.report = report;
    this.span = span;
    this.progress = progress;
    this.shown = new Resolution(report.target().width(), report.target().height());
    this.pane = shown.withArea(PANE_PIXELS, 16);
    this.coming =
        events.stream()
            .sorted(Comparator.comparingDouble(Event::start))
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  /** The review video, if it is wanted, and a clip for each event that names one. */
  public static Stream<ReviewVideo> all(
      ResultFolder folder, Report report, Span whole, boolean review, Progress progress) {
    Stream<ReviewVideo> clips =
        report.events().stream()
            .filter(event -> event.clip() != null)
            .map(event ->
                new ReviewVideo(
                    folder.workPath().resolve(requireNonNull(event.clip())),
                    report,
                    List.of(event),
                    around(event, whole),
                    progress));
    return review
        ? Stream.concat(
            Stream.of(
                new ReviewVideo(
                    folder.workPath().resolve(ResultFolder.VIDEO),
                    report,
                    report.events(),
                    whole,
                    progress)),
            clips)
        : clips;
  }

  /** Of a long event, the part around its best frame. */
  private static Span around(Event event, Span whole) {
    int first = event.boxes().getFirst().frame();
    double share =
        (event.bestFrame() - first) / Math.max(1.0, event.boxes().getLast().frame() - first);
    double start = event.start() + share * Math.max(0, event.end() - event.start() - CLIP_SECONDS);
    return new Span(
        Math.max(whole.start(), start - MARGIN_SECONDS),
        Math.min(whole.end(), Math.min(event.end(), start + CLIP_SECONDS) + MARGIN_SECONDS));
  }

  /** For a fixed camera. */
  public void write(Video video) {
    progress.begin("Writing the video", Math.round(report.target().duration()));
    try (Frames frames = video.frames(span);
        Mp4Writer writer = new Mp4Writer(file, pane, FPS)) {
      for (double due = span.start(); frames.next(); progress.reached(Math.round(due))) {
        if (frames.time() >= due - 1e-3) {
          due = Math.max(due + 1 / FPS, frames.time());
          try (Mats mats = new Mats()) {
            writer.write(
                marked(mats.own(frames.picture(pane)), frames.number(), frames.time()),
                frames.time() - span.start());
          }
        }
      }
      writer.finish();
    }
  }

  /** For a route. */
  public void write(Traversal reference, Traversal target) {
    Timeline timeline = target.timeline();
    int[] frames =
        IntStream.range(0, (int) Math.ceil(span.length() * FPS))
            .map(step -> timeline.frameAt(span.start() + step / FPS))
            .distinct()
            .filter(frame -> !timeline.isDamaged(frame))
            .toArray();
    int[] places =
        Arrays.stream(frames)
            .map(frame -> placeAt(reference, target, timeline.time(frame)))
            .toArray();
    progress.begin("Writing the video", frames.length);
    try (Fetcher targets = target.fetch(frames, pane);
        Fetcher references =
            reference.fetch(Arrays.stream(places).filter(place -> place >= 0).toArray(), pane);
        Mp4Writer writer =
            new Mp4Writer(file, new Resolution(2 * pane.width(), pane.height()), FPS)) {
      for (int i = 0; i < frames.length; progress.reached(++i)) {
        try (Mats mats = new Mats()) {
          Mat before =
              mats.own(
                  places[i] < 0
                      ? Mat.zeros(Pictures.size(pane), CvType.CV_8UC3)
                      : mats.own(references.next()).clone());
          caption(
              before,
              places[i] < 0
                  ? "no reference"
                  : "reference " + Words.clock(reference.timeline().time(places[i])));
          Mat both = mats.empty();
          Core.copyMakeBorder(
              marked(
                  mats.own(mats.own(targets.next()).clone()), frames[i], timeline.time(frames[i])),
              both,
              0,
              0,
              pane.width(),
              0,
              Core.BORDER_CONSTANT);
          before.copyTo(mats.own(both.colRange(0, pane.width())));
          writer.write(both, timeline.time(frames[i]) - span.start());
        }
      }
      writer.finish();
    }
  }

  /** The reference frame for any moment of the target; -1 if there is none. */
  private int placeAt(Traversal reference, Traversal target, double time) {
    List<Report.Frame> keys = requireNonNull(report.frames());
    int key = target.keyAt(time);
    Report.Frame near = keys.get(key);
    Report.Frame far =
        keys.get(Math.max(0, Math.min(keys.size() - 1, key + (time < near.time() ? -1 : 1))));
    if (near.reference() == null || near.referenceTime() == null || near.referenceIndex() > 0) {
      return -1;
    }
    if (far.equals(near)
        || far.referenceTime() == null
        || far.referenceIndex() > 0
        || Math.abs(far.referenceTime() - near.referenceTime()) > GLIDE_SECONDS) {
      return near.reference();
    }
    int frame =
        reference
            .timeline()
            .frameAt(
                near.referenceTime()
                    + (far.referenceTime() - near.referenceTime())
                        * (time - near.time())
                        / (far.time() - near.time() + 1e-9));
    return reference.timeline().isDamaged(frame) ? near.reference() : frame;
  }

  /** Draws on a picture, and returns it. Frames come in order. */
  private Mat marked(Mat picture, int frame, double time) {
    while (!coming.isEmpty() && coming.peek().start() <= time + 1e-3) {
      current.add(coming.poll());
    }
    current.removeIf(event -> event.end() < time - 1e-3);
    for (Event event : current) {
      Box box = Drawing.box(picture, boxAt(event, frame), shown);
      Drawing.label(
          picture,
          event.id() + " " + Words.of(event.kind()),
          new Point(box.x() + 4, Math.max(16, box.y() - 6)),
          Drawing.YELLOW);
    }
    caption(
        picture,
        Words.clock(time)
            + report.uninspected().stream()
                .filter(gap ->
                    gap.video() == Uninspected.Role.TARGET
                        && gap.start() <= time
                        && time < gap.end())
                .findFirst()
                .map(gap -> "  NOT INSPECTED: " + gap.inWords())
                .orElse(""));
    return picture;
  }

  private static Box boxAt(Event event, int frame) {
    List<Box> boxes = event.boxes();
    int next =
        IntStream.range(0, boxes.size())
            .filter(i -> boxes.get(i).frame() >= frame)
            .findFirst()
            .orElse(boxes.size() - 1);
    Box from = boxes.get(Math.max(0, next - 1));
    Box to = boxes.get(next);
    double share =
        Math.max(0, Math.min(1, (frame - from.frame()) / Math.max(1.0, to.frame() - from.frame())));
    IntBinaryOperator between = (a, b) -> (int) Math.round(a + share * (b - a));
    return new Box(
        frame,
        between.applyAsInt(from.x(), to.x()),
        between.applyAsInt(from.y(), to.y()),
        between.applyAsInt(from.width(), to.width()),
        between.applyAsInt(from.height(), to.height()));
  }

  private void caption(Mat picture, String text) {
    Drawing.label(picture, text, new Point(8, pane.height() - 10), Scalar.all(255));
  }
}
