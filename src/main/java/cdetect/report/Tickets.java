package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.video.Video;
import java.text.Normalizer;
import java.util.List;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.imgcodecs.Imgcodecs;

/** Writes an event's picture: before and after, with all that a reader needs to know. */
public final class Tickets {
  private static final int PANE_PIXELS = 640 * 360;

  /** A small frame is enlarged only as far as the text needs. */
  private static final int LEAST_PANE_PIXELS = 320 * 240;

  private static final int LINE = 22;

  private Tickets() {}

  /** Returns the event with the names of its files. */
  public static Event withFiles(Event event, boolean clip) {
    return event.edit(draft -> {
      draft.picture = "events/" + event.id() + ".jpg";
      draft.clip = clip ? "events/" + event.id() + ".mp4" : null;
    });
  }

  /** The pictures stay the caller's. */
  public static void write(ResultFolder folder, Event event, Video video, Mat before, Mat after) {
    Resolution pane =
        video.size().withArea(Math.clamp(video.size().area(), LEAST_PANE_PIXELS, PANE_PIXELS), 2);
    List<String> lines =
        List.of(
            Cards.join(
                "Change " + event.id() + ": " + Words.of(event.kind()),
                event.context(),
                "score " + Words.decimal(event.score(), 2)),
            Cards.join(
                String.valueOf(video.path().getFileName()),
                Words.stretch(event.start(), event.end())));
    try (Mats mats = new Mats()) {
      Mat ticket =
          mats.own(
              Mat.zeros(
                  pane.height() + LINE * lines.size() + LINE / 2,
                  2 * pane.width(),
                  CvType.CV_8UC3));
      for (int side = 0; side < 2; side++) {
        Mat picture = mats.own(Pictures.resized(side == 0 ? before : after, pane));
        Drawing.box(picture, event.bestBox(), video.size());
        Drawing.label(picture, side == 0 ? "Before" : "After", new Point(8, LINE), Scalar.all(255));
        Drawing.paste(picture, ticket, side * pane.width(), 0);
      }
      for (int i = 0; i < lines.size(); i++) {
        Drawing.label(
            ticket,
            ascii(lines.get(i)),
            new Point(8, pane.height() + LINE * (i + 1)),
            Scalar.all(255));
      }
      folder.write(
          requireNonNull(event.picture()),
          Pictures.encode(ticket, ".jpg", Imgcodecs.IMWRITE_JPEG_QUALITY, 88));
    }
  }

  /** OpenCV's font has no other letters. */
  private static String ascii(String text) {
    return Normalizer.normalize(text.replace(" · ", " | "), Normalizer.Form.NFKD)
        .replaceAll("\\p{M}", "")
        .replaceAll("[^ -~]", "?");
  }
}
