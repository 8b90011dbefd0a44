package cdetect.route.inspection;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.route.spatial.Overlay;
import java.util.BitSet;
import org.opencv.core.Core;
import org.opencv.core.Mat;

/**
 * The cells of a coarse grid that one comparison vouches for, in each of its two frames.
 *
 * @param obscured whether part of one picture was blank
 */
public record Footprint(BitSet target, BitSet reference, boolean obscured) {
  static final Resolution GRID = new Resolution(48, 27);
  static final Footprint NONE = new Footprint(new BitSet(), new BitSet(), false);

  /** {@code compared} lies on the target, and holds what further reference frames have added. */
  public static Footprint of(Overlay overlay, Grid compared) {
    try (Mats mats = new Mats()) {
      Mat blank = mats.own(BlankAreas.of(overlay));
      Mat seen = mats.empty();
      Core.subtract(overlay.valid(), blank, seen);
      BitSet target = cells(compared.resized(GRID));
      target.andNot(cells(mats.own(overlay.projection().mask(blank, GRID))));
      return new Footprint(
          target,
          cells(mats.own(overlay.projection().maskOnReference(seen, GRID))),
          Core.countNonZero(blank) > 0);
    }
  }

  /** The cells that are mostly set in a mask of any size. */
  static BitSet cells(Mat mask) {
    try (Mats mats = new Mats()) {
      return cells(Grid.of(mats.own(Pictures.resized(mask, GRID)), 1 / 255.0));
    }
  }

  private static BitSet cells(Grid shares) {
    BitSet cells = new BitSet();
    shares.cells().filter(cell -> shares.at(cell) >= 0.5).forEach(cells::set);
    return cells;
  }
}
