package cdetect.route.spatial;

import org.opencv.core.Mat;

/**
 * Lays two frames over one another. Several threads may call it at once. Both pictures stay the
 * caller's, unchanged, and the caller closes the result.
 */
public interface Registrar {
  /** Moves the reference onto the target. */
  Overlay register(Mat reference, Mat target);

  /** Moves whichever frame suits a comparison better. */
  default Overlay registerForComparison(Mat reference, Mat target) {
    return register(reference, target);
  }
}
