package cdetect.background;

import cdetect.model.Span;
import cdetect.video.Extent;
import cdetect.video.Frames;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Streams a recording through a subtractor. While the model works on some frames, other threads
 * read the next ones and write the last ones' masks and events. Nothing here grows with the
 * recording's length.
 */
public record ForegroundPipeline(WorkingArea area, EventDetector detector) {
  private static final int BATCH_PIXELS = 3_000_000;
  private static final int LARGEST_BATCH = 24;

  private record Mask(int frame, byte[] pixels) {}

  /** Takes what is found. */
  public interface Sink {
    /** Gets each frame's mask, in any order and from any thread. */
    void mask(int frame, byte[] pixels);

    /** Gets each event soon after it ends, one at a time. */
    void ended(EventDetector.Ended event);

    /** Is told a frame before which every mask has been given, and every event has ended. */
    void settled(int frame);
  }

  /** What one batch of frames gave, and the first frame that is not settled by that. */
  private record Findings(List<Mask> masks, List<EventDetector.Ended> events, int unsettled) {}

  /** Reads the span to its end. */
  public Extent run(Video video, Span span, Sink sink, Progress progress) {
    try (Frames frames = video.frames(span)) {
      List<Frame> batch = read(frames);
      Findings unwritten = new Findings(List.of(), List.of(), 0);
      while (!batch.isEmpty()) {
        List<Frame> current = batch;
        List<Frame> next = new ArrayList<>();
        List<Mask> found = new ArrayList<>();
        writeBeside(
            unwritten,
            sink,
            () -> current.forEach(frame -> detector.offer(frame, into(found))),
            () -> next.addAll(read(frames)));
        int masked = found.isEmpty() ? 0 : found.getLast().frame() + 1;
        unwritten =
            new Findings(
                found, detector.takeEnded(), Math.min(masked, detector.firstUndecidedFrame()));
        progress.reached(Math.round(current.getFirst().time() - span.start()));
        batch = next;
      }
      List<Mask> rest = new ArrayList<>();
      writeBeside(unwritten, sink, () -> detector.finish(frames.extent(), into(rest)));
      writeBeside(new Findings(rest, detector.takeEnded(), frames.extent().frames()), sink);
      return frames.extent();
    }
  }

  private static BiConsumer<Integer, byte[]> into(List<Mask> masks) {
    return (frame, pixels) -> masks.add(new Mask(frame, pixels));
  }

  /** The other work starts first, as it cannot be shared out. */
  private void writeBeside(Findings findings, Sink sink, Runnable... other) {
    List<Runnable> tasks = new ArrayList<>(List.of(other));
    tasks.add(() -> findings.events().forEach(sink::ended));
    findings.masks().forEach(mask -> tasks.add(() -> sink.mask(mask.frame(), mask.pixels())));
    area.workers().forEach(tasks.size(), task -> tasks.get(task).run());
    sink.settled(findings.unsettled());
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
