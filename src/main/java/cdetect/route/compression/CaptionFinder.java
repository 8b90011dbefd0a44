package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/**
 * Finds burnt-in text, such as a clock. Over a video's frames the gradients of a moving scene
 * average out, and those of an overlay stay. Only horizontal gradients are used: they are a
 * letter's upright strokes, and they leave out the level lines that a sideways camera runs along.
 * Lengths are in pixels of a picture of about 480x270.
 */
final class CaptionFinder {
  /** The difference between a pixel's two neighbours that makes an edge, in grey levels. */
  private static final int EDGE = 24;

  /** A fixed edge is in this share of the frames. White text fades over a bright scene. */
  private static final double FIXED = 0.75;

  /** In a column of ticking digits, this share of the pixels is an edge at any time. */
  private static final double TICKING = 0.25;

  /** How far ticking digits may run on beyond the fixed ones, in heights of the text. */
  private static final int MOST_TICKING = 4;

  /** With more of the scene's edges than this fixed, the camera stands still. */
  private static final double MOST_FIXED = 0.2;

  private static final int LEAST_FRAMES = 5;
  private static final int WORD_GAP = 17;
  private static final int LOWEST = 4;
  private static final int TALLEST = 64;

  /** A row of text crosses this many edges of alternating sign: four strokes. */
  private static final int LEAST_EDGES = 8;

  /** Takes in a backing box, and the parts of letters that have no upright stroke. */
  private static final int LEAST_MARGIN = 6;

  /**
   * @param mask 255 in each cell that a caption touches, and 0 elsewhere
   * @param sceneMoves whether the rest of the picture was seen to move
   */
  record Captions(Grid mask, boolean sceneMoves) {}

  private final Resolution size;
  private final int[] signs;
  private final int[] edges;
  private int frames;

  CaptionFinder(Resolution size) {
    this.size = size;
    signs = new int[size.area()];
    edges = new int[size.area()];
  }

  /** Takes the grey levels of one frame. */
  void add(byte[] grey) {
    frames++;
    for (int row = 0; row < grey.length; row += size.width()) {
      for (int i = row + 1; i < row + size.width() - 1; i++) {
        int gradient = (grey[i + 1] & 0xff) - (grey[i - 1] & 0xff);
        if (Math.abs(gradient) > EDGE) {
          signs[i] += Integer.signum(gradient);
          edges[i]++;
        }
      }
    }
  }

  Captions find(Resolution grid) {
    if (frames < LEAST_FRAMES) {
      return new Captions(new Grid(grid), false);
    }
    try (Mats mats = new Mats()) {
      Mat fixed = mats.own(Grid.of(size, i -> isFixed(i) ? 255 : 0).toMat());
      fixed.convertTo(fixed, CvType.CV_8U);
      // The edge of a bar is fixed too, and is neither text nor scene.
      Mat lines = morphology(fixed, Imgproc.MORPH_OPEN, 1, TALLEST + 1, mats);
      Core.subtract(fixed, lines, fixed);

      List<MatOfPoint> outlines = new ArrayList<>();
      Imgproc.findContours(
          morphology(fixed, Imgproc.MORPH_CLOSE, WORD_GAP, 3, mats),
          outlines,
          mats.empty(),
          Imgproc.RETR_EXTERNAL,
          Imgproc.CHAIN_APPROX_SIMPLE);
      Mat text = mats.own(Pictures.filled(size, 0));
      for (MatOfPoint outline : outlines) {
        Rect box = Imgproc.boundingRect(mats.own(outline));
        if (isText(box)) {
          Imgproc.rectangle(text, widened(box), Scalar.all(255), Imgproc.FILLED);
        }
      }
      Core.max(lines, text, lines);
      if (!sceneMoves(Pictures.bytes(lines))) {
        return new Captions(new Grid(grid), false);
      }
      Grid cells = Grid.of(text, 1).resized(grid);
      return new Captions(Grid.of(grid, cell -> cells.at(cell) > 0 ? 255 : 0), true);
    }
  }

  private static Mat morphology(Mat mask, int operation, int width, int height, Mats mats) {
    Mat result = mats.empty();
    Imgproc.morphologyEx(
        mask,
        result,
        operation,
        mats.own(Mat.ones(height, width, CvType.CV_8U)),
        new Point(-1, -1));
    return result;
  }

  private boolean isFixed(int pixel) {
    return Math.abs(signs[pixel]) >= FIXED * frames;
  }

  private boolean sceneMoves(byte[] overlaid) {
    long all = 0;
    long fixed = 0;
    for (int i = 0; i < edges.length; i++) {
      if (overlaid[i] == 0) {
        all += edges[i];
        fixed += isFixed(i) ? edges[i] : 0;
      }
    }
    return fixed < MOST_FIXED * all;
  }

  private boolean isText(Rect box) {
    // What lies far ahead of the camera hardly moves, and captions are not put there.
    boolean central =
        Math.abs(box.x + (box.width - size.width()) / 2.0) < size.width() / 4.0
            && Math.abs(box.y + (box.height - size.height()) / 2.0) < size.height() / 4.0;
    return !central
        && box.height >= LOWEST
        && box.height <= TALLEST
        && box.width > box.height
        && IntStream.range(box.y, box.y + box.height)
                .filter(y -> alternations(box, y) >= LEAST_EDGES)
                .count()
            >= Math.max(2, box.height / 5);
  }

  private int alternations(Rect box, int y) {
    int count = 0;
    int last = 0;
    for (int i = y * size.width() + box.x; i < y * size.width() + box.x + box.width; i++) {
      if (isFixed(i) && Integer.signum(signs[i]) != last) {
        last = Integer.signum(signs[i]);
        count++;
      }
    }
    return count;
  }

  /** With the ticking digits at either end, and a margin. */
  private Rect widened(Rect box) {
    int margin = Math.max(LEAST_MARGIN, box.height / 4);
    return new Rect(
        new Point(lastDigit(box, box.x, -1) - margin, box.y - margin),
        new Point(
            lastDigit(box, box.x + box.width - 1, 1) + 1 + margin, box.y + box.height + margin));
  }

  /** Follows columns that are rich in edges from one end of a line of text, across small gaps. */
  private int lastDigit(Rect box, int end, int step) {
    int last = end;
    for (int x = end + step;
        x >= 0
            && x < size.width()
            && Math.abs(x - last) <= box.height
            && Math.abs(x - end) <= MOST_TICKING * box.height;
        x += step) {
      int count = 0;
      for (int y = box.y; y < box.y + box.height; y++) {
        count += edges[y * size.width() + x];
      }
      if (count >= TICKING * frames * box.height) {
        last = x;
      }
    }
    return last;
  }
}
