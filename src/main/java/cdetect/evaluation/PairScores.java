package cdetect.evaluation;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Words;
import java.nio.file.Path;
import java.util.List;
import org.opencv.core.Mat;

/** A pair of stills against a true mask, pixel by pixel, as PCD and VL-CMU-CD are scored. */
public final class PairScores {
  /** The colour of what has changed in a true mask. */
  public enum Changed {
    WHITE,
    BLACK
  }

  private PairScores() {}

  public static boolean isMask(Path truth) {
    return truth.toString().matches("(?is).*\\.(png|bmp|jpe?g|tiff?|p[bgp]m|webp)");
  }

  /**
   * Scores the frame of a result whose files are in a folder. What was not compared counts as
   * unchanged.
   */
  public static Metrics of(Path folder, Report.Frame frame, Path truth, Changed colour) {
    try (Mats mats = new Mats()) {
      Mat known = mats.own(Pictures.nonBlack(truth));
      Resolution size = Pictures.resolution(known);
      byte[] labels = Pictures.bytes(known);
      Grid mask = PixelGrid.read(folder, frame.mask(), size);
      Grid map = PixelGrid.read(folder, frame.map(), size);
      Roc roc = new Roc();
      long hits = 0;
      long marked = 0;
      for (int pixel = 0; pixel < labels.length; pixel++) {
        boolean changed = (labels[pixel] != 0) == (colour == Changed.WHITE);
        boolean found = mask.at(pixel) == 255;
        hits += changed && found ? 1 : 0;
        marked += (changed ? 1 : 0) + (found ? 1 : 0);
        roc.add(mask.at(pixel) == Report.Frame.NOT_COMPARED ? 0 : (int) map.at(pixel), changed);
      }
      return new Metrics(
          List.of(
              new Metrics.Pair(marked == 0 ? null : Words.round(2.0 * hits / marked)),
              new Metrics.Pixels(Metrics.rate(roc.auc()), null)));
    }
  }
}
