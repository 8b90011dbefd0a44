package cdetect.network;

import java.util.List;
import org.opencv.core.Mat;

/** Turns a picture into features. Several threads may call it at once. */
public interface Network {
  /**
   * Returns one map per layer.
   *
   * @param picture 8-bit BGR, at the size that the network should see; it stays the caller's
   * @param layers shallowest first
   */
  List<FeatureMap> features(Mat picture, Layer... layers);

  /**
   * Names everything that the features of a picture depend on: weights, graph, device and build.
   */
  String identity();
}
