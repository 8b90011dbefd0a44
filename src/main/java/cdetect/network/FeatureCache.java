package cdetect.network;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.Checksums;
import cdetect.storage.DiskCache;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * Keeps the features of pictures that later runs will show to a network again. They are kept in 8
 * bits, and are rounded to those even when they are not kept, so a result never depends on what the
 * cache holds.
 */
public final class FeatureCache {
  private static final int HEADER_BYTES = 3 * Integer.BYTES;

  /** The latest also stay in memory, as a reference frame serves several target frames in a row. */
  private static final int RECENT_BYTES = 32 << 20;

  private final DiskCache diskCache;
  private final SequencedMap<String, byte[]> recent = new LinkedHashMap<>();

  public FeatureCache(DiskCache diskCache) {
    this.diskCache = diskCache;
  }

  /** Returns a network whose features all pass through this cache. */
  public Network around(Network network) {
    return new Network() {
      @Override
      public List<FeatureMap> features(Mat picture, Layer... layers) {
        return FeatureCache.this.features(network, picture, layers);
      }

      @Override
      public String identity() {
        return network.identity();
      }
    };
  }

  /** As {@link Network#features}. */
  public List<FeatureMap> features(Network network, Mat picture, Layer... layers) {
    MessageDigest pixels = Checksums.start();
    pixels.update(Pictures.bytes(picture));
    String key =
        String.join(
            " ",
            network.identity(),
            List.of(layers).toString(),
            Pictures.resolution(picture).toString(),
            Checksums.finish(pixels));
    byte[] bytes = recall(key);
    if (bytes == null) {
      bytes =
          diskCache.get(
              key,
              () -> pack(network.features(picture, layers)),
              (value, out) -> out.write(value),
              InputStream::readAllBytes);
      remember(key, bytes);
    }
    ByteBuffer packed = ByteBuffer.wrap(bytes);
    return Arrays.stream(layers).map(_ -> unpack(packed)).toList();
  }

  private synchronized byte @Nullable [] recall(String key) {
    return recent.get(key);
  }

  private synchronized void remember(String key, byte[] bytes) {
    recent.putLast(key, bytes);
    while (recent.values().stream().mapToLong(kept -> kept.length).sum() > RECENT_BYTES) {
      recent.pollFirstEntry();
    }
  }

  /** Each map is its shape, and then each cell's step and its features in such steps. */
  private static byte[] pack(List<FeatureMap> maps) {
    ByteBuffer packed =
        ByteBuffer.allocate(
            maps.stream()
                .mapToInt(map -> HEADER_BYTES + map.size().area() * (Float.BYTES + map.channels()))
                .sum());
    for (FeatureMap map : maps) {
      packed.putInt(map.size().width()).putInt(map.size().height()).putInt(map.channels());
      for (int start = 0; start < map.values().length; start += map.channels()) {
        packCell(map.values(), start, map.channels(), packed);
      }
    }
    return packed.array();
  }

  private static void packCell(float[] values, int start, int channels, ByteBuffer packed) {
    float largest = Float.MIN_NORMAL * Byte.MAX_VALUE;
    for (int c = 0; c < channels; c++) {
      largest = Math.max(largest, Math.abs(values[start + c]));
    }
    packed.putFloat(largest / Byte.MAX_VALUE);
    float perStep = Byte.MAX_VALUE / largest;
    byte[] steps = new byte[channels];
    for (int c = 0; c < channels; c++) {
      // Moved above 0, where the cast's rounding down makes it the nearest.
      steps[c] = (byte) ((int) (values[start + c] * perStep + 128.5f) - 128);
    }
    packed.put(steps);
  }

  private static FeatureMap unpack(ByteBuffer packed) {
    Resolution size = new Resolution(packed.getInt(), packed.getInt());
    byte[] steps = new byte[packed.getInt()];
    float[] values = new float[size.area() * steps.length];
    for (int start = 0; start < values.length; start += steps.length) {
      float step = packed.getFloat();
      packed.get(steps);
      for (int c = 0; c < steps.length; c++) {
        values[start + c] = step * steps[c];
      }
    }
    return new FeatureMap(size, steps.length, values);
  }
}
