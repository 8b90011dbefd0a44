package cdetect.network;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.Build;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** A graph with its weights loaded. */
final class TorchNetwork implements Network, AutoCloseable {
  private static final int SAMPLE_SIDE = 128;

  private final Graph graph;
  private final Architecture architecture;
  private final int threads;
  private final String sha256;

  /** Takes over the graph. Each call of {@link #features} uses {@code threads} threads. */
  TorchNetwork(Graph graph, Architecture architecture, Weights weights, int threads) {
    this.graph = graph;
    this.architecture = architecture;
    this.threads = threads;
    this.sha256 = weights.sha256();
    Torch.configureThread(1); // The calibration must not depend on the number of threads.
    graph.call("load", tensors -> loadArguments(tensors, weights), NDList::size);
  }

  @Override
  public String identity() {
    return String.join(" ", sha256, graph.name(), Build.checksum());
  }

  private NDList loadArguments(NDManager tensors, Weights weights) {
    NDList arguments = new NDList();
    for (long[] shape : architecture.tensors().values()) {
      NDArray tensor =
          tensors.create(
              weights.tensors().get(arguments.size()), new Shape(shape), DataType.FLOAT32);
      tensor.setName("tensors[]"); // DJL's way to pass a list.
      arguments.add(tensor);
    }
    if (architecture != Architecture.DINOV2) {
      arguments.add(tensors.create(architecture.blocks()));
    }
    try (Mats mats = new Mats()) {
      int side = architecture == Architecture.DINOV2 ? SAMPLE_SIDE - SAMPLE_SIDE % 14 : SAMPLE_SIDE;
      arguments.add(
          pixels(tensors, mats.own(mats.own(calibrationSample()).submat(0, side, 0, side))));
    }
    return arguments;
  }

  /**
   * Overlapping shapes of every size and colour, whose activations set the 8-bit ranges for any
   * weights.
   */
  private static Mat calibrationSample() {
    OpenCv.load();
    Random random = new Random(0);
    Mat sample = Mat.zeros(SAMPLE_SIDE, SAMPLE_SIDE, CvType.CV_8UC3);
    for (int left = 300; left > 0; left--) {
      int radius = (int) (2 + 60 * Math.pow(left / 300.0, 4));
      int x = random.nextInt(SAMPLE_SIDE);
      int y = random.nextInt(SAMPLE_SIDE);
      Scalar colour = new Scalar(random.nextInt(256), random.nextInt(256), random.nextInt(256));
      if (left % 2 == 0) {
        Imgproc.circle(sample, new Point(x, y), radius, colour, Imgproc.FILLED);
      } else {
        Imgproc.rectangle(
            sample,
            new Rect(x - radius, y - radius / 2, 2 * radius, radius),
            colour,
            Imgproc.FILLED);
      }
    }
    return sample;
  }

  @Override
  public List<FeatureMap> features(Mat picture, Layer... layers) {
    Torch.configureThread(threads);
    return graph.call(
        "forward",
        tensors ->
            new NDList(
                pixels(tensors, picture),
                tensors.create(Arrays.stream(layers).mapToLong(layer -> layer.tap).toArray())),
        results -> results.stream().map(TorchNetwork::featureMap).toList());
  }

  private static NDArray pixels(NDManager tensors, Mat picture) {
    return tensors.create(
        ByteBuffer.wrap(Pictures.bytes(picture)),
        new Shape(1, picture.rows(), picture.cols(), 3),
        DataType.UINT8);
  }

  private static FeatureMap featureMap(NDArray features) {
    Shape shape = features.getShape();
    return new FeatureMap(
        new Resolution((int) shape.get(2), (int) shape.get(1)),
        (int) shape.get(3),
        features.toFloatArray());
  }

  @Override
  public void close() {
    graph.close();
  }
}
