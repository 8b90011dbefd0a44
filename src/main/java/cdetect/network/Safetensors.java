package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.storage.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The header of a safetensors file, as far as one network needs it: an 8-byte length, then JSON
 * that says where each tensor lies in the rest of the file.
 *
 * @param tensors those in use, in the graph's order
 * @param sha256 the checksum that cdetect notes in the files that it writes
 */
record Safetensors(List<Tensor> tensors, @Nullable String sha256) {
  private static final int MAX_HEADER_BYTES = 1 << 22;
  private static final String CHECKSUM_KEY = "cdetect.sha256";

  /** A float32 tensor whose bytes begin at {@code start}, counted from the start of the file. */
  record Tensor(String name, long[] shape, long start) {
    int bytes() {
      return Math.toIntExact(Arrays.stream(shape).reduce(Float.BYTES, (a, b) -> a * b));
    }

    long end() {
      return start + bytes();
    }
  }

  /** Reads a part of a file. */
  interface Source {
    byte[] read(long start, int length) throws IOException;
  }

  /** Reads the header and checks the name, type and shape of every tensor in use. */
  static Safetensors read(Source source, Architecture architecture) throws IOException {
    long length =
        ByteBuffer.wrap(source.read(0, Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN).getLong();
    if (length < 2 || length > MAX_HEADER_BYTES) {
      throw new IOException("not a safetensors file");
    }
    JsonNode header;
    try {
      header = Json.MAPPER.readTree(source.read(Long.BYTES, (int) length));
    } catch (JacksonException e) {
      throw new IOException("its header is damaged", e);
    }
    List<Tensor> tensors = new ArrayList<>();
    for (Map.Entry<String, long[]> needed : architecture.tensors().entrySet()) {
      JsonNode entry = header.path(needed.getKey());
      long offset = entry.path("data_offsets").path(0).asLong(-1);
      Tensor tensor = new Tensor(needed.getKey(), needed.getValue(), Long.BYTES + length + offset);
      long[] shape = entry.path("shape").valueStream().mapToLong(side -> side.asLong(-1)).toArray();
      if (!entry.path("dtype").asString("").equals("F32")
          || !Arrays.equals(shape, tensor.shape())
          || offset < 0
          || offset > 1L << 40
          || entry.path("data_offsets").path(1).asLong(-1) != offset + tensor.bytes()) {
        throw new IOException(
            "it has no float32 tensor "
                + tensor.name()
                + " of shape "
                + Arrays.toString(tensor.shape()));
      }
      tensors.add(tensor);
    }
    return new Safetensors(
        tensors, header.path("__metadata__").path(CHECKSUM_KEY).stringValue(null));
  }

  /** Writes a file of only the tensors in use. */
  static void write(OutputStream out, Architecture architecture, Weights weights)
      throws IOException {
    ObjectNode header = Json.MAPPER.createObjectNode();
    header.putObject("__metadata__").put(CHECKSUM_KEY, weights.sha256());
    long offset = 0;
    for (Map.Entry<String, long[]> tensor : architecture.tensors().entrySet()) {
      long end = new Tensor(tensor.getKey(), tensor.getValue(), offset).end();
      ObjectNode entry = header.putObject(tensor.getKey()).put("dtype", "F32");
      Arrays.stream(tensor.getValue()).forEach(entry.putArray("shape")::add);
      entry.putArray("data_offsets").add(offset).add(end);
      offset = end;
    }
    String json = Json.line(header);
    byte[] padded = (json + " ".repeat(-json.length() & 7)).getBytes(UTF_8);
    out.write(
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(padded.length)
            .array());
    out.write(padded);
    WritableByteChannel channel = Channels.newChannel(out);
    for (ByteBuffer tensor : weights.tensors()) {
      channel.write(tensor.duplicate());
    }
  }
}
