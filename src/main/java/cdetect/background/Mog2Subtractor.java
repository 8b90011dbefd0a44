package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import java.util.function.BiConsumer;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;
import org.opencv.video.BackgroundSubtractorMOG2;

/**
 * The paper's other comparison: OpenCV's mixture of Gaussians, with shadows dropped and a 5x5
 * median.
 */
public final class Mog2Subtractor implements Subtractor {
  private final WorkingArea area;
  private final BackgroundSubtractorMOG2 model;
  private boolean started;

  /** A threshold of 0.5 is OpenCV's default of 4 deviations; each 0.25 more doubles them. */
  public Mog2Subtractor(WorkingArea area, double threshold) {
    this.area = area;
    model = org.opencv.video.Video.createBackgroundSubtractorMOG2(500, Math.pow(256, threshold));
  }

  @Override
  public void offer(Frame frame, BiConsumer<Frame, Foreground> sink) {
    sink.accept(frame, apply(frame.pixels()));
  }

  private Foreground apply(byte[] picture) {
    try (Mats mats = new Mats()) {
      Mat mask = mats.empty();
      model.apply(mats.own(Pictures.of(area.size(), picture)), mask);
      if (!started) {
        started = true;
        return Foreground.none(area.size(), Foreground.State.LEARNING);
      }
      Core.compare(mask, Scalar.all(255), mask, Core.CMP_EQ);
      Imgproc.medianBlur(mask, mask, 5);
      area.clearIgnored(mask);
      return Foreground.of(mask);
    }
  }

  @Override
  public byte[] background() {
    try (Mats mats = new Mats()) {
      Mat picture = mats.empty();
      model.getBackgroundImage(picture);
      return Pictures.bytes(picture);
    }
  }
}
