package cdetect.imaging;

import cdetect.model.Resolution;
import java.util.function.IntToDoubleFunction;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Numbers that cover a frame evenly, row by row. They live on the heap, so nobody owns a grid. */
public record Grid(Resolution size, float[] values) {
  public Grid(Resolution size) {
    this(size, new float[size.area()]);
  }

  /** Copies a one-channel matrix, multiplied by a factor. */
  public static Grid of(Mat matrix, double factor) {
    try (Mats mats = new Mats()) {
      Mat floats = mats.empty();
      matrix.convertTo(floats, CvType.CV_32F, factor);
      return new Grid(Pictures.resolution(matrix), Pictures.floats(floats));
    }
  }

  public static Grid of(Resolution size, IntToDoubleFunction cell) {
    Grid grid = new Grid(size);
    for (int i = 0; i < grid.values.length; i++) {
      grid.values[i] = (float) cell.applyAsDouble(i);
    }
    return grid;
  }

  public float at(int cell) {
    return values[cell];
  }

  /** The caller owns the matrix. */
  public Mat toMat() {
    Mat matrix = new Mat(Pictures.size(size), CvType.CV_32F);
    matrix.put(0, 0, values);
    return matrix;
  }

  public Grid resized(Resolution to) {
    try (Mats mats = new Mats()) {
      return of(mats.own(Pictures.resized(mats.own(toMat()), to)), 1);
    }
  }

  public Grid resizedToNearest(Resolution to) {
    try (Mats mats = new Mats()) {
      return of(mats.own(Pictures.resized(mats.own(toMat()), to, Imgproc.INTER_NEAREST_EXACT)), 1);
    }
  }

  public Grid blurred(double sigma) {
    try (Mats mats = new Mats()) {
      Mat blurred = mats.empty();
      Imgproc.GaussianBlur(mats.own(toMat()), blurred, new Size(), sigma);
      return of(blurred, 1);
    }
  }

  public Grid times(Grid other) {
    return of(size, i -> values[i] * other.values[i]);
  }

  public float max() {
    float max = Float.NEGATIVE_INFINITY;
    for (float value : values) {
      max = Math.max(max, value);
    }
    return max;
  }

  public double mean() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum / values.length;
  }
}
