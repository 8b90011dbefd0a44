package cdetect.jobs;

import cdetect.route.compression.Fixtures;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.storage.Cache;
import cdetect.storage.Shelf;
import cdetect.video.Timeline;
import cdetect.video.Video;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prepared references: the last one in memory, for a batch's next row, and earlier ones in the
 * cache.
 */
final class References {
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

  record Stored(Timeline timeline, List<Key> keys, @Nullable Fixtures fixtures) {}

  private final Shelf shelf = new Shelf(Cache.folder("references"), CACHE_BYTES);
  private @Nullable Traversal last;
  private String lastRecipe = "";

  /** {@code recipe} names everything that the preparation depends on. */
  Traversal get(String recipe, Video video, boolean cached, Supplier<Traversal> preparation) {
    if (last == null || !recipe.equals(lastRecipe)) {
      // A still is quicker to prepare than to look up.
      last =
          cached && video.declaredDuration() > 1
              ? throughTheCache(recipe, video, preparation)
              : preparation.get();
      lastRecipe = recipe;
    }
    return new Traversal(video, last.timeline(), last.keys(), last.fixtures());
  }

  private Traversal throughTheCache(String recipe, Video video, Supplier<Traversal> preparation) {
    return shelf
        .get(recipe, Stored.class)
        .map(
            stored ->
                new Traversal(
                    video,
                    stored.timeline(),
                    stored.keys().stream().map(Key::unpacked).toList(),
                    stored.fixtures()))
        .orElseGet(
            () -> {
              Traversal prepared = preparation.get();
              shelf.put(
                  recipe,
                  new Stored(
                      prepared.timeline(),
                      prepared.keys().stream().map(Key::of).toList(),
                      prepared.fixtures()));
              return prepared;
            });
  }
}
