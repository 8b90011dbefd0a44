package cdetect.network;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded random weights in the shape of VGG13, whose real ones the tests do not download. */
public final class GeneratedWeights {
  private GeneratedWeights() {}

  public static byte[] vgg13() throws IOException {
    Random random = new Random(0);
    List<ByteBuffer> tensors = new ArrayList<>();
    for (long[] shape : Architecture.VGG13.tensors().values()) {
      ByteBuffer tensor =
          ByteBuffer.allocate(new Safetensors.Tensor("", shape, 0).bytes())
              .order(ByteOrder.LITTLE_ENDIAN);
      double range = shape.length == 1 ? 0.01 : Math.sqrt(24.0 / (9 * shape[1]));
      while (tensor.hasRemaining()) {
        tensor.putFloat((float) ((random.nextFloat() - 0.5) * range));
      }
      tensors.add(tensor.flip());
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    Safetensors.write(file, Architecture.VGG13, Weights.of(tensors));
    return file.toByteArray();
  }
}
