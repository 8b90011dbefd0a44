package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.storage.Json;
import cdetect.testing.Mutations;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SafetensorsTest {
  private static final String SOUND = soundHeader();

  private static String soundHeader() {
    Map<String, Object> header = new LinkedHashMap<>();
    Architecture.VGG13
        .tensors()
        .forEach((name, shape) ->
            header.put(
                name,
                new TreeMap<>(
                    Map.of(
                        "dtype",
                        "F32",
                        "shape",
                        shape,
                        "data_offsets",
                        List.of(64, new Safetensors.Tensor(name, shape, 64).end())))));
    return Json.line(header);
  }

  @Property(seed = "1", tries = 3000)
  void aDamagedHeaderIsRefusedOrStillFitsTheNetwork(@ForAll long seed) {
    byte[] header = Mutations.of(SOUND, seed).getBytes(UTF_8);
    byte[] file =
        ByteBuffer.allocate(8 + header.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(seed % 9 == 0 ? seed : header.length)
            .put(header)
            .array();
    try {
      assertThat(
              Safetensors.read(
                      (start, length) ->
                          Arrays.copyOfRange(file, (int) start, (int) start + length),
                      Architecture.VGG13)
                  .tensors())
          .hasSize(20)
          .allMatch(tensor -> tensor.start() >= file.length);
    } catch (IOException refused) {
      assertThat(refused.getMessage()).isNotBlank();
    }
  }
}
