package cdetect.report;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.route.Route;
import cdetect.route.comparison.Comparison;
import cdetect.route.inspection.Look;
import cdetect.video.Timeline;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Writes each compared frame's map and mask. */
public record MapWriter(ResultFolder folder, Resolution shown) implements Route.MapSink {
  @Override
  public void accept(int frame, Comparison comparison) {
    Grid compared = comparison.compared();
    Grid changed = comparison.changed();
    try (Mats mats = new Mats()) {
      Mat map = mats.own(comparison.map().toMat());
      map.convertTo(map, CvType.CV_16U, 65535);
      folder.writePng("maps", frame, map);
      Mat mask =
          mats.own(
              Grid.of(
                      compared.size(),
                      cell ->
                          compared.at(cell) < 0.5
                              ? Report.Frame.NOT_COMPARED
                              : changed.at(cell) > 0.5 ? 255 : 0)
                  .toMat());
      mask.convertTo(mask, CvType.CV_8U);
      folder.writePng(
          "masks", frame, mats.own(Pictures.resized(mask, shown, Imgproc.INTER_NEAREST_EXACT)));
    }
  }

  /** A key frame's entry in the report. */
  public Report.Frame describe(Look look, Timeline references, Timeline targets) {
    int frame = look.match().target();
    double time = Words.round(targets.time(frame));
    Integer reference = look.match().reference();
    return reference == null
        ? new Report.Frame(frame, time, null, null, 0, 0, null, null)
        : new Report.Frame(
            frame,
            time,
            reference,
            Words.round(references.time(reference)),
            Words.round(look.coverage()),
            Words.round(look.confidence()),
            ResultFolder.pngName("maps", frame),
            ResultFolder.pngName("masks", frame));
  }
}
