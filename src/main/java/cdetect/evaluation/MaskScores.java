package cdetect.evaluation;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.video.Extent;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.opencv.imgcodecs.Imgcodecs;

/** Holds a fixed camera's masks against the truth, one at a time and from any thread. */
public final class MaskScores {
  private static final int SHADOW = 50;

  private record Counts(long hits, long alarms, long misses) {}

  private final MaskTruth truth;
  private final Resolution size;
  private final byte @Nullable [] region;
  private final Map<Integer, Counts> counts = new ConcurrentSkipListMap<>();

  public MaskScores(MaskTruth truth, Resolution size) {
    this.truth = truth;
    this.size = size;
    region = truth.regionPixels(size);
  }

  /** Scores the masks in a result folder, which must have one for every true mask. */
  public static Metrics of(Path folder, MaskTruth truth) {
    try (Mats mats = new Mats()) {
      Resolution size =
          Pictures.resolution(
              mats.own(
                  Pictures.read(
                      truth.masks().firstEntry().getValue(), Imgcodecs.IMREAD_GRAYSCALE)));
      MaskScores scores = new MaskScores(truth, size);
      truth
          .masks()
          .keySet()
          .forEach(frame ->
              scores.add(
                  frame,
                  MaskTruth.pixels(
                      folder.resolve(String.format(Locale.ROOT, "masks/%06d.png", frame)), size)));
      return scores.metrics(Integer.MAX_VALUE);
    }
  }

  /** Takes a mask of any size, and passes over a frame that has no truth. */
  public void offer(int frame, byte[] mask, Resolution maskSize) {
    if (truth.masks().containsKey(frame)) {
      try (Mats mats = new Mats()) {
        add(
            frame,
            Pictures.bytes(
                mats.own(Pictures.resizedMask(mats.own(Pictures.of(maskSize, mask)), size))));
      }
    }
  }

  private void add(int frame, byte[] mask) {
    byte[] labels = MaskTruth.pixels(requireNonNull(truth.masks().get(frame)), size);
    long hits = 0;
    long alarms = 0;
    long misses = 0;
    for (int i = 0; i < labels.length; i++) {
      if (region == null || region[i] != 0) {
        int label = labels[i] & 0xff;
        boolean found = mask[i] == (byte) 255;
        hits += found && label == 255 ? 1 : 0;
        alarms += found && label <= SHADOW ? 1 : 0;
        misses += !found && label == 255 ? 1 : 0;
      }
    }
    counts.put(frame, new Counts(hits, alarms, misses));
  }

  public Metrics metrics(Extent extent) {
    truth.checkFrames(extent);
    return metrics(extent.frames());
  }

  /** A frame before {@code frames} that was never offered counts as showing nothing. */
  private Metrics metrics(int frames) {
    truth.masks().headMap(frames).keySet().stream()
        .filter(frame -> !counts.containsKey(frame))
        .forEach(frame -> add(frame, new byte[size.area()]));
    double hits = counts.values().stream().mapToDouble(Counts::hits).sum();
    double alarms = counts.values().stream().mapToDouble(Counts::alarms).sum();
    double misses = counts.values().stream().mapToDouble(Counts::misses).sum();
    Double iou =
        Metrics.rate(
            counts.values().stream()
                .filter(frame -> frame.hits + frame.misses > 0)
                .mapToDouble(
                    frame -> (double) frame.hits / (frame.hits + frame.alarms + frame.misses))
                .average());
    return new Metrics(
        List.of(
            hits + misses == 0
                ? new Metrics.Masks(null, null, null, null)
                : new Metrics.Masks(
                    Words.round(2 * hits / (2 * hits + alarms + misses)),
                    Words.round(hits / Math.max(1, hits + alarms)),
                    Words.round(hits / (hits + misses)),
                    iou)));
  }
}
