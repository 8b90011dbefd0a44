package cdetect.route.temporal;

import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import cdetect.route.compression.Traversal;
import cdetect.video.Fetcher;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.opencv.core.Mat;

/** Works on the pictures of a pass's key frames, several at once. */
record KeyPictures(Traversal pass, Resolution size, Workers workers) {
  /** {@code keys} are indices of key frames. {@code work} neither changes nor keeps a picture. */
  <T> List<T> map(int[] keys, Function<Mat, T> work) {
    List<T> results = new ArrayList<>();
    int[] plan = Arrays.stream(keys).map(key -> pass.keys().get(key).number()).toArray();
    AtomicInteger fetched = new AtomicInteger();
    try (Fetcher pictures = pass.fetch(plan, size)) {
      workers.<Mat, T>stream(
          () -> fetched.getAndIncrement() < plan.length ? pictures.next() : null,
          picture -> {
            try (Mats mats = new Mats()) {
              return work.apply(mats.own(picture));
            }
          },
          results::add);
    }
    return results;
  }
}
