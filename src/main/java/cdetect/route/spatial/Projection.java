package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import org.opencv.core.Mat;
import org.opencv.core.Point;

/** Carries what was found in an overlay to the target frame, in which results are given. */
public interface Projection {

  /** Both points are in shares of their picture's width and height. */
  Point point(Point share);

  /** Where the target reaches beyond the overlay, the edge's values go on. */
  Grid values(Grid cells, Resolution size);

  /** Where the target reaches beyond the overlay, the result is 0. The caller owns it. */
  Mat mask(Mat mask, Resolution size);

  /** As {@link #mask}, but to the reference frame. */
  Mat maskOnReference(Mat mask, Resolution size);

  /**
   * The reference's picture as it lies on the target, and black where it shows nothing. The caller
   * owns it.
   */
  Mat referenceOnTarget(Mat picture, Resolution size);

  /** Where the centre of a cell of a grid over the overlay lies, as {@link #point} gives it. */
  default Point centre(int cell, Resolution grid) {
    int row = cell / grid.width();
    return point(
        new Point((cell % grid.width() + 0.5) / grid.width(), (row + 0.5) / grid.height()));
  }
}
