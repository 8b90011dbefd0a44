package cdetect.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The networks that cdetect can run, and the tensors that each needs. */
public enum Architecture {
  VGG16,
  VGG13,
  DINOV2;

  private static final int DINO_WIDTH = 384;

  /** How many convolutions each of a VGG's five blocks has. */
  long[] blocks() {
    return this == VGG16 ? new long[] {2, 2, 3, 3, 3} : new long[] {2, 2, 2, 2, 2};
  }

  /** The names and shapes of the tensors in use, in the order in which the graphs take them. */
  public Map<String, long[]> tensors() {
    return this == DINOV2 ? dinoTensors() : vggTensors();
  }

  private Map<String, long[]> vggTensors() {
    Map<String, long[]> tensors = new LinkedHashMap<>();
    int index = 0;
    int inputs = 3;
    int outputs = 64;
    for (long block : blocks()) {
      for (long i = 0; i < block; i++) {
        addLayer(tensors, "features." + index, outputs, inputs, 3, 3);
        inputs = outputs;
        index += 2;
      }
      index++;
      outputs = Math.min(512, 2 * outputs);
    }
    return tensors;
  }

  private static Map<String, long[]> dinoTensors() {
    Map<String, long[]> tensors = new LinkedHashMap<>();
    tensors.put("embeddings.cls_token", new long[] {1, 1, DINO_WIDTH});
    tensors.put("embeddings.position_embeddings", new long[] {1, 37 * 37 + 1, DINO_WIDTH});
    addLayer(tensors, "embeddings.patch_embeddings.projection", DINO_WIDTH, 3, 14, 14);
    for (int i = 0; i < 12; i++) {
      String block = "encoder.layer." + i + ".";
      addLayer(tensors, block + "norm1", DINO_WIDTH);
      for (String part :
          List.of("attention.query", "attention.key", "attention.value", "output.dense")) {
        addLayer(tensors, block + "attention." + part, DINO_WIDTH, DINO_WIDTH);
      }
      tensors.put(block + "layer_scale1.lambda1", new long[] {DINO_WIDTH});
      addLayer(tensors, block + "norm2", DINO_WIDTH);
      addLayer(tensors, block + "mlp.fc1", 4 * DINO_WIDTH, DINO_WIDTH);
      addLayer(tensors, block + "mlp.fc2", DINO_WIDTH, 4 * DINO_WIDTH);
      tensors.put(block + "layer_scale2.lambda1", new long[] {DINO_WIDTH});
    }
    addLayer(tensors, "layernorm", DINO_WIDTH);
    return tensors;
  }

  private static void addLayer(Map<String, long[]> tensors, String name, long... shape) {
    tensors.put(name + ".weight", shape);
    tensors.put(name + ".bias", new long[] {shape[0]});
  }
}
