package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.route.RoutePipeline;
import cdetect.route.inspection.FrameResult;
import cdetect.route.inspection.Preview;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * Writes an event's loop: a strip of its key frames, each beside the reference, which the page
 * steps through.
 */
record Loops(ResultFolder folder, RoutePipeline.Result result) {
  static final int FRAMES = 8;
  private static final int PANE_PIXELS = 320 * 180;

  static String file(Event event) {
    return "events/" + event.id() + "-loop.jpg";
  }

  void write(Event event) {
    Map<Integer, Box> boxes =
        event.boxes().stream()
            .collect(Collectors.toMap(Box::frame, box -> box, (first, _) -> first));
    List<FrameResult> frames =
        result.frames().stream()
            .filter(frame -> frame.preview() != null && boxes.containsKey(frame.match().target()))
            .sorted(
                Comparator.comparingInt(
                    frame -> Math.abs(frame.match().target() - event.bestFrame())))
            .limit(FRAMES)
            .sorted(Comparator.comparingInt(frame -> frame.match().target()))
            .toList();
    if (frames.size() < 2) {
      return;
    }
    Resolution shown = result.target().video().size();
    Resolution pane = shown.withArea(PANE_PIXELS, 2);
    try (Mats mats = new Mats()) {
      Mat strip = mats.own(new Mat(FRAMES * pane.height(), 2 * pane.width(), CvType.CV_8UC3));
      for (int row = 0; row < FRAMES; row++) {
        FrameResult frame = frames.get(row * frames.size() / FRAMES);
        Preview preview = requireNonNull(frame.preview());
        Mat after = mats.own(Pictures.decoded(preview.target(), pane));
        Drawing.box(after, requireNonNull(boxes.get(frame.match().target())), shown);
        Drawing.paste(
            mats.own(Pictures.decoded(preview.reference(), pane)), strip, 0, row * pane.height());
        Drawing.paste(after, strip, pane.width(), row * pane.height());
      }
      folder.write(file(event), Pictures.encode(strip, ".jpg", Imgcodecs.IMWRITE_JPEG_QUALITY, 80));
    }
  }
}
