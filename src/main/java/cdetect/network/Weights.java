package cdetect.network;

import cdetect.storage.Checksums;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;

/** A network's tensors as little-endian bytes, in the graph's order, and their checksum. */
record Weights(List<ByteBuffer> tensors, String sha256) {
  static Weights of(List<ByteBuffer> tensors) {
    MessageDigest digest = Checksums.start();
    tensors.forEach(tensor -> digest.update(tensor.duplicate()));
    return new Weights(tensors, Checksums.finish(digest));
  }

  /**
   * Reads the tensors in use from a safetensors file, and holds them to the checksum in it, if any.
   */
  static Weights read(Path file, Architecture architecture) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      Safetensors header =
          Safetensors.read(
              (start, length) -> fill(ByteBuffer.allocate(length), channel, start).array(),
              architecture);
      List<ByteBuffer> tensors = new ArrayList<>();
      for (Safetensors.Tensor tensor : header.tensors()) {
        tensors.add(fill(ByteBuffer.allocateDirect(tensor.bytes()), channel, tensor.start()));
      }
      Weights weights = of(tensors);
      if (header.sha256() != null && !header.sha256().equals(weights.sha256())) {
        throw new IOException("its checksum is wrong");
      }
      return weights;
    }
  }

  private static ByteBuffer fill(ByteBuffer buffer, FileChannel channel, long start)
      throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, start + buffer.position()) < 0) {
        throw new EOFException("the file is cut short");
      }
    }
    return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
  }
}
