package cdetect.imaging;

import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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

  /** Interpolates between cell centres. Outside the grid, the edge goes on. */
  public double between(double x, double y) {
    double column = Math.max(0, Math.min(size.width() - 1, x));
    double row = Math.max(0, Math.min(size.height() - 1, y));
    int cell = ((int) row) * size.width() + (int) column;
    int right = (column - (int) column) > 0 ? 1 : 0;
    int below = (row - (int) row) > 0 ? size.width() : 0;
    double upper = values[cell] + (values[cell + right] - values[cell]) * (column - (int) column);
    double lower =
        values[cell + below]
            + (values[cell + below + right] - values[cell + below]) * (column - (int) column);
    return upper + (lower - upper) * (row - (int) row);
  }

  /** The caller owns the matrix. */
  public Mat toMat() {
    Mat matrix = new Mat(Pictures.size(size), CvType.CV_32F);
    matrix.put(0, 0, values);
    return matrix;
  }

  public Grid resized(Resolution to) {
    return through(matrix -> Pictures.resized(matrix, to));
  }

  public Grid resizedToNearest(Resolution to) {
    return through(matrix -> Pictures.resized(matrix, to, Imgproc.INTER_NEAREST_EXACT));
  }

  public Grid blurred(double sigma) {
    return through(matrix -> {
      Imgproc.GaussianBlur(matrix, matrix, new Size(), sigma);
      return matrix;
    });
  }

  public Grid medianFiltered() {
    return through(matrix -> {
      Imgproc.medianBlur(matrix, matrix, 5);
      return matrix;
    });
  }

  private Grid through(UnaryOperator<Mat> operation) {
    try (Mats mats = new Mats()) {
      Mat result = mats.own(operation.apply(mats.own(toMat())));
      return new Grid(Pictures.resolution(result), Pictures.floats(result));
    }
  }

  // These two are loops, which Java vectorises; it cannot inline the lambda of Grid.of.
  public Grid times(Grid other) {
    float[] products = values.clone();
    for (int i = 0; i < products.length; i++) {
      products[i] *= other.values[i];
    }
    return new Grid(size, products);
  }

  public Grid minus(Grid other) {
    float[] differences = values.clone();
    for (int i = 0; i < differences.length; i++) {
      differences[i] -= other.values[i];
    }
    return new Grid(size, differences);
  }

  /** The value below which a share of the chosen cells lie; 0 if none is chosen. */
  public double quantile(double share, IntStream cells) {
    double[] sorted = cells.mapToDouble(this::at).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[(int) Math.round(share * (sorted.length - 1))];
  }

  public IntStream cells() {
    return IntStream.range(0, values.length);
  }

  public float max() {
    float max = Float.NEGATIVE_INFINITY;
    for (float value : values) {
      max = Math.max(max, value);
    }
    return max;
  }

  /** The mean under a box of the frame that the grid covers. What lies outside it counts as 0. */
  public double meanIn(Box box, Resolution frame) {
    Box part = box.scaled(frame, size);
    double sum = 0;
    for (int y = Math.max(0, part.y());
        y < Math.min(size.height(), part.y() + part.height());
        y++) {
      for (int x = Math.max(0, part.x());
          x < Math.min(size.width(), part.x() + part.width());
          x++) {
        sum += values[y * size.width() + x];
      }
    }
    return sum / part.area();
  }

  public double mean() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum / values.length;
  }
}
