package cdetect.route.inspection;

import cdetect.imaging.Pictures;
import cdetect.route.spatial.Projection;
import org.opencv.core.Mat;

/** Small JPEG copies of a compared pair that shows something, and how the one lies on the other. */
public record Preview(byte[] reference, byte[] target, Projection projection) {
  /** The pictures stay the caller's. */
  public static Preview of(Mat reference, Mat target, Projection projection) {
    return new Preview(
        Pictures.encode(reference, ".jpg"), Pictures.encode(target, ".jpg"), projection);
  }
}
