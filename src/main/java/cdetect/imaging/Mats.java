package cdetect.imaging;

import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;

/**
 * Owns native matrices until it is closed. The garbage collector cannot see how large they are, and
 * may finalize one that nothing holds in the middle of a native call. For that reason, avoid
 * OpenCV's functions that take a list of matrices: their wrappers hold on to nothing.
 */
public final class Mats implements AutoCloseable {
  private final List<Mat> owned = new ArrayList<>();

  /** Takes over a matrix and returns it. */
  public <M extends Mat> M own(M mat) {
    owned.add(mat);
    return mat;
  }

  /** Returns an empty matrix for an OpenCV function to fill. */
  public Mat empty() {
    return own(new Mat());
  }

  @Override
  public void close() {
    owned.forEach(Mat::release);
    owned.clear();
  }
}
