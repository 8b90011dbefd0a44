package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.api.ChangeMap;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Report;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Writes each compared frame's map and mask. */
public record MapWriter(ResultFolder folder) {
  public void write(ChangeMap found) {
    try (Mats mats = new Mats()) {
      Mat map = mats.own(new Grid(found.grid(), found.scores()).toMat());
      map.convertTo(map, CvType.CV_16U, 65535);
      folder.writePng("maps", found.frame(), map);
      Mat mask = mats.own(Pictures.of(found.grid(), found.mask()));
      folder.writePng(
          "masks",
          found.frame(),
          mats.own(Pictures.resized(mask, found.frameSize(), Imgproc.INTER_NEAREST_EXACT)));
    }
  }

  /** Names the files of each frame that has them. */
  public static Report withMaps(Report report) {
    return report.edit(draft ->
        draft.frames =
            requireNonNull(report.frames()).stream()
                .map(frame ->
                    frame.reference() == null
                        ? frame
                        : frame.withFiles(
                            ResultFolder.pngName("maps", frame.target()),
                            ResultFolder.pngName("masks", frame.target())))
                .toList());
  }
}
