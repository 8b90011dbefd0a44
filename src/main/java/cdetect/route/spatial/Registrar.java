package cdetect.route.spatial;

import org.opencv.core.Mat;

/** Lays a reference frame over a target frame. Several threads may call it at once. */
public interface Registrar {
  /** Both pictures stay the caller's, unchanged. The caller closes the result. */
  Overlay register(Mat reference, Mat target);
}
