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
public record ForegroundPipeline(WorkingArea area, EventDetector detector) {
  private static final int BATCH_PIXELS = 3_000_000;
  private static final int LARGEST_BATCH = 24;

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
      List<Frame> shots = read(frames);
      List<Mask> unwritten = List.of();
      while (!shots.isEmpty()) {
        List<Frame> current = shots;
        List<Mask> previous = unwritten;
        List<Frame> next = new ArrayList<>();
        List<Mask> found = new ArrayList<>();
        area.workers()
            .forEach(
                2 + previous.size(),
                task -> {
                  switch (task) {
                    case 0 ->
                        current.forEach(frame ->
                            detector.offer(
                                frame, (number, mask) -> found.add(new Mask(number, mask))));
                    case 1 -> next.addAll(read(frames));
                    default ->
                        masks.accept(
                            previous.get(task - 2).frame(), previous.get(task - 2).pixels());
                  }
                });
        if (!found.isEmpty()) {
          settled.accept(Math.min(found.getFirst().frame(), detector.firstUndecidedFrame()));
        }
        progress.reached(Math.round(current.getFirst().time() - span.start()));
        shots = next;
        unwritten = found;
      }
      unwritten.forEach(mask -> masks.accept(mask.frame(), mask.pixels()));
      detector.finish(frames.extent(), masks);
      settled.accept(frames.extent().frames());
      return frames.extent();
    }
  }

  private List<Frame> read(Frames frames) {
    List<Frame> shots = new ArrayList<>();
    while (shots.size() < Math.min(LARGEST_BATCH, 1 + BATCH_PIXELS / area.size().area())
        && frames.next()) {
      shots.add(new Frame(frames.number(), frames.time(), frames.pixels(area.size())));
    }
    return shots;
  }
}
