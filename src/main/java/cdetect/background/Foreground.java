package cdetect.background;

import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

/**
 * What a subtractor made of one picture.
 *
 * @param mask 255 on foreground and 0 elsewhere
 * @param view the share of the camera's first view that it still shows
 */
public record Foreground(byte[] mask, List<Patch> patches, State state, double view) {
  /** The paper's sudden change: more than this share of the picture is foreground. */
  static final double SUDDEN_SHARE = 0.5;

  /** How far the mask can be believed. */
  enum State {
    RELIABLE,
    LEARNING,
    /** The whole view has changed, as when the camera is bumped. */
    VIEW_CHANGED,
    COVERED
  }

  /**
   * A connected piece of foreground.
   *
   * @param strength from 0 to 1
   * @param ghost whether it is the place that an object has left, which is not in the mask
   */
  record Patch(Rect box, double area, double strength, boolean ghost) {
    /** Its box in a frame of the size that is shown. */
    Box in(int frame, Resolution area, Resolution shown) {
      return Box.ofCells(frame, box.x, box.y, box.x + box.width, box.y + box.height, area, shown);
    }
  }

  static Foreground none(Resolution size, State state) {
    return new Foreground(new byte[size.area()], List.of(), state, 1);
  }

  /**
   * For a model that gives only a mask, which stays the caller's. How solid a patch is stands for
   * its strength.
   */
  static Foreground of(Mat mask) {
    List<Patch> patches =
        Outline.find(mask).stream()
            .map(outline ->
                new Patch(
                    outline.box(), outline.area(), outline.area() / outline.box().area(), false))
            .toList();
    boolean sudden = Core.countNonZero(mask) > SUDDEN_SHARE * mask.total();
    return new Foreground(
        Pictures.bytes(mask), patches, sudden ? State.VIEW_CHANGED : State.RELIABLE, 1);
  }

  static double share(List<Patch> patches, Resolution size) {
    return patches.stream().mapToDouble(Patch::area).sum() / size.area();
  }
}
