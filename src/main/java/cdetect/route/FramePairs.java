package cdetect.route;

import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import cdetect.route.compression.Traversal;
import cdetect.video.Fetcher;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.opencv.core.Mat;

/**
 * Fetches the pictures of matched frames, and works on several at once.
 *
 * @param pixels how many pixels a picture has, at most
 */
record FramePairs(Traversal target, int pixels, Workers workers) {
  /** A reference, and the frames of it that each target frame needs: the matched one first. */
  record Source(Traversal reference, IntFunction<IntStream> wanted) {}

  /**
   * One target frame, and the pictures that each source has for it. They live until its work ends.
   */
  record Task(int frame, Mat target, List<List<Mat>> references) {}

  /** Hands the results over in the order of the frames. */
  <T> void forEach(
      int[] frames, List<Source> sources, BiFunction<Task, Mats, T> work, Consumer<T> sink) {
    Resolution size = target.video().size().atMost(pixels);
    Iterator<Integer> next = Arrays.stream(frames).iterator();
    List<Fetcher> references =
        sources.stream()
            .map(source ->
                source
                    .reference()
                    .fetch(
                        Arrays.stream(frames).flatMap(source.wanted()).toArray(),
                        source.reference().video().size().withArea(size.area(), 1)))
            .toList();
    try (Fetcher targets = target.fetch(frames, size)) {
      IntFunction<Task> fetch =
          frame ->
              new Task(
                  frame,
                  targets.next(),
                  IntStream.range(0, sources.size())
                      .mapToObj(i ->
                          sources
                              .get(i)
                              .wanted()
                              .apply(frame)
                              .mapToObj(_ -> references.get(i).next())
                              .toList())
                      .toList());
      workers.<Task, T>stream(
          () -> next.hasNext() ? fetch.apply(next.next()) : null,
          task -> {
            try (Mats scope = new Mats()) {
              scope.own(task.target());
              task.references().forEach(pictures -> pictures.forEach(scope::own));
              return work.apply(task, scope);
            }
          },
          sink);
    } finally {
      references.forEach(Fetcher::close);
    }
  }
}
