package cdetect.route.temporal;

import cdetect.model.Words;
import cdetect.route.compression.KeyFrame;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Aligns two made-up passes of some hours each, and prints the time and the accuracy. Run it under
 * a heap limit.
 */
public final class AlignmentBenchmark {
  private AlignmentBenchmark() {}

  /** The argument is the number of hours. */
  public static void main(String[] arguments) {
    int seconds = (int) (3600 * Double.parseDouble(arguments[0]));
    DoubleUnaryOperator place = time -> 0.99 * time + 10 * (1 - Math.cos(time / 30));
    List<KeyFrame> reference = new Walks(1).keys(5 * seconds, 5, time -> time, 0);
    List<KeyFrame> target = new Walks(1).keys(2 * seconds, 2, place, 2);
    long start = System.nanoTime();
    int[] path = new ViterbiSearch(reference, target, new Similarities(reference, target)).run();
    double[] guesses = Arrays.stream(path).mapToDouble(key -> reference.get(key).time()).toArray();
    double[] smooth =
        Smoother.smooth(
            target.stream().mapToDouble(KeyFrame::time).toArray(),
            guesses,
            Arrays.stream(guesses)
                .mapToObj(PositionEstimate::none)
                .toArray(PositionEstimate[]::new));
    long close =
        target.stream()
            .filter(key -> Math.abs(smooth[key.number()] - place.applyAsDouble(key.time())) <= 0.5)
            .count();
    System.out.println(
        (System.nanoTime() - start) / 1_000_000_000
            + " s; "
            + Words.percent((double) close / target.size())
            + " within 0.5 s");
  }
}
