package cdetect.imaging;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfInt;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** Everyday operations on pictures. The caller owns every {@code Mat} that is returned. */
public final class Pictures {
  private static final double BLANK_DEVIATION = 3;

  private Pictures() {}

  public static Size size(Resolution resolution) {
    return new Size(resolution.width(), resolution.height());
  }

  public static Resolution resolution(Mat picture) {
    return new Resolution(picture.cols(), picture.rows());
  }

  /** Averages when shrinking, and interpolates when enlarging. */
  public static Mat resized(Mat picture, Resolution to) {
    return resized(
        picture, to, to.area() < picture.total() ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR);
  }

  public static Mat resized(Mat picture, Resolution to, int interpolation) {
    Mat resized = new Mat();
    Imgproc.resize(picture, resized, size(to), 0, 0, interpolation);
    return resized;
  }

  public static Mat grey(Mat bgr) {
    Mat grey = new Mat();
    Imgproc.cvtColor(bgr, grey, Imgproc.COLOR_BGR2GRAY);
    return grey;
  }

  /** Whether the grey levels at some indices show nothing, as under a covered lens. */
  public static boolean isBlank(byte[] greys, int[] indices) {
    Correlation spread = new Correlation();
    for (int index : indices) {
      spread.add(greys[index] & 0xff, greys[index] & 0xff);
    }
    return spread.greaterVariance() < BLANK_DEVIATION * BLANK_DEVIATION;
  }

  public static Mat filled(Resolution size, int value) {
    return new Mat(size(size), CvType.CV_8U, new Scalar(value));
  }

  /** Returns a second handle on the same pixels, which live until both are released. */
  public static Mat share(Mat picture) {
    return picture.rowRange(0, picture.rows());
  }

  public static byte[] bytes(Mat picture) {
    byte[] bytes = new byte[(int) picture.total() * picture.channels()];
    if (bytes.length > 0) {
      picture.get(0, 0, bytes);
    }
    return bytes;
  }

  public static float[] floats(Mat matrix) {
    float[] floats = new float[(int) matrix.total() * matrix.channels()];
    if (floats.length > 0) {
      matrix.get(0, 0, floats);
    }
    return floats;
  }

  /** Wraps 8-bit pixels, of as many channels as their number implies. */
  public static Mat of(Resolution size, byte[] pixels) {
    Mat picture = new Mat(size(size), CvType.CV_8UC(pixels.length / size.area()));
    picture.put(0, 0, pixels);
    return picture;
  }

  /** Encodes in memory, because OpenCV's own file writing fails silently on some paths. */
  public static byte[] encode(Mat picture, String extension, int... options) {
    try (Mats mats = new Mats()) {
      MatOfByte encoded = mats.own(new MatOfByte());
      if (!Imgcodecs.imencode(extension, picture, encoded, mats.own(new MatOfInt(options)))) {
        throw new IllegalStateException("cannot encode " + extension);
      }
      return encoded.toArray();
    }
  }

  /** Decodes a picture that {@link #encode} gave, at any size. */
  public static Mat decoded(byte[] encoded, Resolution size) {
    try (Mats mats = new Mats()) {
      return resized(
          mats.own(Imgcodecs.imdecode(mats.own(new MatOfByte(encoded)), Imgcodecs.IMREAD_COLOR)),
          size);
    }
  }

  /** Reads a mask or a map with one of OpenCV's {@code IMREAD} modes. */
  public static Mat read(Path file, int mode) {
    OpenCv.load();
    try (Mats mats = new Mats()) {
      byte[] bytes = Files.readAllBytes(file);
      Mat picture =
          bytes.length == 0 ? new Mat() : Imgcodecs.imdecode(mats.own(new MatOfByte(bytes)), mode);
      if (picture.empty()) {
        throw Failure.input(file, "not a readable image");
      }
      return picture;
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
  }

  /** Reads a drawn mask: 255 where it is not black. */
  public static Mat nonBlack(Path file) {
    try (Mats mats = new Mats()) {
      Mat drawn = mats.own(read(file, Imgcodecs.IMREAD_COLOR));
      Mat mask = new Mat();
      // JPEG leaves faint noise in what was drawn black.
      int darkest = file.toString().matches("(?is).*\\.jpe?g") ? 32 : 0;
      Core.inRange(drawn, Scalar.all(0), Scalar.all(darkest), mask);
      Core.bitwise_not(mask, mask);
      return mask;
    }
  }

  /** Resizes a mask of 0 and 255, with smooth outlines. */
  public static Mat resizedMask(Mat mask, Resolution to) {
    if (resolution(mask).equals(to)) {
      return share(mask);
    }
    Mat resized = resized(mask, to);
    Imgproc.threshold(resized, resized, 127, 255, Imgproc.THRESH_BINARY);
    return resized;
  }
}
