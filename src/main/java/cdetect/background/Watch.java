package cdetect.background;

import cdetect.model.Span;
import cdetect.video.Extent;
import cdetect.video.Frames;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/**
 * Streams a recording through a subtractor. While the model works on some frames, other threads
 * read the next ones and write the last ones' masks. Nothing here grows with the recording's
 * length.
 */
public record Watch(Canvas canvas, Subtractor subtractor, Sentry sentry) {
  private static final int BATCH_PIXELS = 3_000_000;
  private static final int LARGEST_BATCH = 24;

  /** A frame's number, time and pixels. */
  record Shot(int number, double time, byte[] pixels) {}

  private record Mask(int frame, byte[] pixels) {}

  /**
   * Reads the span to its end.
   *
   * @param masks gets each frame's mask, in any order and from any thread
   * @param settled is told a frame before which every mask has been given, and every event has
   *     ended
   */
  public Extent run(
      Video video,
      Span span,
      BiConsumer<Integer, byte[]> masks,
      IntConsumer settled,
      Progress progress) {
    try (Frames frames = video.frames(span)) {
      List<Shot> shots = read(frames);
      List<Mask> unwritten = List.of();
      while (!shots.isEmpty() || !unwritten.isEmpty()) {
        List<Shot> current = shots;
        List<Mask> previous = unwritten;
        List<Shot> next = new ArrayList<>();
        List<Mask> found = new ArrayList<>();
        canvas
            .workers()
            .forEach(
                2 + previous.size(),
                task -> {
                  switch (task) {
                    case 0 ->
                        current.forEach(shot ->
                            found.add(new Mask(shot.number(), sentry.inspect(shot, subtractor))));
                    case 1 -> next.addAll(read(frames));
                    default ->
                        masks.accept(
                            previous.get(task - 2).frame(), previous.get(task - 2).pixels());
                  }
                });
        if (!current.isEmpty()) {
          settled.accept(Math.min(current.get(0).number(), sentry.firstUndecidedFrame()));
          progress.reached(Math.round(current.get(0).time() - span.start()));
        }
        shots = next;
        unwritten = found;
      }
      sentry.finish(frames.extent());
      settled.accept(frames.extent().frames());
      return frames.extent();
    }
  }

  private List<Shot> read(Frames frames) {
    List<Shot> shots = new ArrayList<>();
    while (shots.size() < Math.min(LARGEST_BATCH, 1 + BATCH_PIXELS / canvas.size().area())
        && frames.next()) {
      shots.add(new Shot(frames.number(), frames.time(), frames.pixels(canvas.size())));
    }
    return shots;
  }
}
