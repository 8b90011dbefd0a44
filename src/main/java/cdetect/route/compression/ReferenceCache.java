package cdetect.route.compression;

import cdetect.storage.Cache;
import cdetect.storage.DiskCache;
import cdetect.storage.Json;
import cdetect.video.FrameCache;
import cdetect.video.Timeline;
import cdetect.video.Video;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prepared references: the last two in memory, for a batch's next row, and earlier ones in the
 * cache.
 */
public final class ReferenceCache {
  private static final int MOST_IN_MEMORY = 2;
  private static final long CACHE_BYTES = 1L << 30;

  /** A key frame whose descriptor is packed into bytes. */
  record Key(int number, double time, byte[] descriptor, boolean blank, boolean repeated) {
    static Key of(KeyFrame key) {
      ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * key.descriptor().length);
      bytes.asFloatBuffer().put(key.descriptor());
      return new Key(key.number(), key.time(), bytes.array(), key.blank(), key.repeated());
    }

    KeyFrame unpacked() {
      float[] values = new float[descriptor.length / Float.BYTES];
      ByteBuffer.wrap(descriptor).asFloatBuffer().get(values);
      return new KeyFrame(number, time, values, blank, repeated);
    }
  }

  record Stored(
      Timeline timeline,
      CameraMotion motion,
      List<Key> keys,
      FrameCache frameCache,
      @Nullable StaticMask staticMask) {}

  private final SequencedMap<String, Traversal> recent = new LinkedHashMap<>();

  /** The part of the cache that holds what was derived from references, for one run. */
  public static DiskCache diskCache() {
    return new DiskCache(Cache.folder("references"), CACHE_BYTES);
  }

  /** {@code recipe} names everything that the preparation depends on. */
  public Traversal get(
      String recipe, Video video, DiskCache diskCache, Supplier<Traversal> preparation) {
    Traversal last = recall(recipe);
    if (last == null) {
      // A still is quicker to prepare than to look up.
      last =
          video.declaredDuration() > 1
              ? diskCache.get(recipe, preparation, ReferenceCache::write, in -> read(in, video))
              : preparation.get();
      remember(recipe, last);
    }
    return new Traversal(
        video, last.timeline(), last.motion(), last.keys(), last.frameCache(), last.staticMask());
  }

  private synchronized @Nullable Traversal recall(String recipe) {
    return recent.get(recipe);
  }

  private synchronized void remember(String recipe, Traversal reference) {
    recent.putLast(recipe, reference);
    if (recent.size() > MOST_IN_MEMORY) {
      recent.pollFirstEntry();
    }
  }

  private static void write(Traversal reference, OutputStream out) throws IOException {
    Json.encode(
        out,
        new Stored(
            reference.timeline(),
            reference.motion(),
            reference.keys().stream().map(Key::of).toList(),
            reference.frameCache(),
            reference.staticMask()));
  }

  private static Traversal read(InputStream in, Video video) throws IOException {
    Stored stored = Json.decode(in, Stored.class);
    return new Traversal(
        video,
        stored.timeline(),
        stored.motion(),
        stored.keys().stream().map(Key::unpacked).toList(),
        stored.frameCache(),
        stored.staticMask());
  }
}
