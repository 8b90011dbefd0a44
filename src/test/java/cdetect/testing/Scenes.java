package cdetect.testing;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.Disk;
import cdetect.video.Mp4Writer;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Renders a textured hall, 3 metres wide and 2 high, from cameras of known position. */
public final class Scenes {
  public static final Resolution SIZE = new Resolution(480, 270);
  public static final int FPS = 10;

  private static final int PIXELS_PER_METRE = 160;
  private static final double LENGTH = 30;

  /** Where a camera points. */
  public enum Looking {
    AHEAD,
    SIDEWAYS,
    DOWN
  }

  private final Mat surfaces;

  /** Each seed is another hall. */
  public Scenes(long seed) {
    surfaces =
        texture(seed, new Resolution((int) (LENGTH * PIXELS_PER_METRE), 10 * PIXELS_PER_METRE));
  }

  /** Muted overlapping shapes of many sizes. */
  public static Mat texture(long seed, Resolution size) {
    OpenCv.load();
    Random random = new Random(seed);
    Mat texture = new Mat(Pictures.size(size), CvType.CV_8UC3, Scalar.all(120));
    int shapes = size.area() / 500;
    for (int left = shapes; left > 0; left--) {
      int radius = (int) (4 + 90 * Math.pow((double) left / shapes, 6));
      Point centre = new Point(random.nextInt(size.width()), random.nextInt(size.height()));
      int grey = 40 + random.nextInt(140);
      Scalar colour =
          new Scalar(
              grey + random.nextInt(50), grey + random.nextInt(50), grey + random.nextInt(50));
      if (left % 3 == 0) {
        Imgproc.circle(texture, centre, radius, colour, Imgproc.FILLED);
      } else {
        Imgproc.rectangle(
            texture,
            centre,
            new Point(centre.x + radius * 3 * random.nextDouble(), centre.y + radius * 2),
            colour,
            Imgproc.FILLED);
      }
    }
    Imgproc.GaussianBlur(texture, texture, new Size(), 1);
    return texture;
  }

  /** Draws a striped red sign, which is like nothing in a hall. */
  public static void drawObject(Mat picture, Rect where) {
    Imgproc.rectangle(picture, where, new Scalar(20, 20, 230), Imgproc.FILLED);
    for (int y = where.y + 4; y < where.y + where.height - 4; y += 10) {
      Imgproc.line(
          picture,
          new Point(where.x + 4, y),
          new Point(where.x + where.width - 4, y),
          new Scalar(0, 240, 250),
          3);
    }
  }

  /** Lays the sign on the floor, or hangs it on the right wall, this far along the hall. */
  public Scenes withObjectAt(double metres, boolean onFloor) {
    int side = onFloor ? 50 : 90;
    drawObject(
        surfaces,
        new Rect(
            (int) (metres * PIXELS_PER_METRE),
            (int) ((onFloor ? 5.35 : 0.75) * PIXELS_PER_METRE),
            side,
            side));
    return this;
  }

  /**
   * The view from {@code along} metres down the hall and {@code aside} to the right of its middle.
   */
  public Mat view(Looking looking, double along, double aside) {
    float[] where = new float[2 * SIZE.area()];
    for (int i = 0; i < SIZE.area(); i++) {
      int row = i / SIZE.width();
      double u = (i % SIZE.width() - SIZE.width() / 2.0 + 0.5) / 340;
      double v = (row - SIZE.height() / 2.0 + 0.5) / 340;
      double x = looking == Looking.SIDEWAYS ? 1 : u;
      double y = looking == Looking.DOWN ? 1 : v;
      double z = looking == Looking.AHEAD ? 1 : looking == Looking.SIDEWAYS ? -u : -v;
      double toWall = (Math.signum(x) * 1.5 - aside) / x;
      double reach = Math.min(toWall, 1 / Math.abs(y));
      double across =
          reach == toWall ? (x > 0 ? 1 : 3) + y * reach : (y > 0 ? 5.5 : 8.5) + aside + x * reach;
      where[2 * i] = (float) (Math.min(LENGTH - 0.1, along + z * reach) * PIXELS_PER_METRE);
      where[2 * i + 1] = (float) (across * PIXELS_PER_METRE);
    }
    Mat map = new Mat(Pictures.size(SIZE), CvType.CV_32FC2);
    map.put(0, 0, where);
    Mat view = new Mat();
    Imgproc.remap(surfaces, view, map, new Mat(), Imgproc.INTER_LINEAR, Core.BORDER_REFLECT);
    map.release();
    return view;
  }

  public static Path video(Path file, int frames, IntFunction<Mat> frame) {
    OpenCv.load();
    try (Mats mats = new Mats();
        Mp4Writer writer =
            new Mp4Writer(file, Pictures.resolution(mats.own(frame.apply(0))), FPS)) {
      for (int i = 0; i < frames; i++) {
        writer.write(mats.own(frame.apply(i)), (double) i / FPS);
      }
      writer.finish();
    }
    return file;
  }

  public static Path still(Path file, Mat picture) {
    Disk.createFolder(file.getParent());
    Disk.write(file, Pictures.encode(picture, ".png"));
    return file;
  }
}
