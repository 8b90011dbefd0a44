package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.IntSummaryStatistics;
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

  /** The rectangle around some cells of a grid, in the pixels of a target frame. */
  default Box box(int[] cells, Resolution grid, int frame, Resolution shown) {
    IntSummaryStatistics xs = new IntSummaryStatistics();
    IntSummaryStatistics ys = new IntSummaryStatistics();
    for (int cell : cells) {
      for (int corner = 0; corner < 4; corner++) {
        int column = cell % grid.width() + corner % 2;
        int row = cell / grid.width() + corner / 2;
        Point at = point(new Point((double) column / grid.width(), (double) row / grid.height()));
        xs.accept((int) Math.round(Math.max(0, Math.min(1, at.x)) * shown.width()));
        ys.accept((int) Math.round(Math.max(0, Math.min(1, at.y)) * shown.height()));
      }
    }
    int x = Math.min(xs.getMin(), shown.width() - 1);
    int y = Math.min(ys.getMin(), shown.height() - 1);
    return new Box(frame, x, y, Math.max(1, xs.getMax() - x), Math.max(1, ys.getMax() - y));
  }

  /** For an overlay that lies on the target already. */
  record None() implements Projection {
    @Override
    public Point point(Point share) {
      return share;
    }

    @Override
    public Grid values(Grid cells, Resolution size) {
      return cells.resized(size);
    }

    @Override
    public Mat mask(Mat mask, Resolution size) {
      return Pictures.resized(mask, size);
    }
  }
}
