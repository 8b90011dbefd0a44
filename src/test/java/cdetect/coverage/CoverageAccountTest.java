package cdetect.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Uninspected.Reason;
import cdetect.model.Uninspected.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageAccountTest {
  private static final Span WHOLE = new Span(0, 100);
  private final CoverageAccount account = new CoverageAccount(Role.TARGET, Reason.NOT_SAMPLED);

  @Test
  void nothingIsInspectedUntilAStageVouches() {
    assertThat(account.coverage(WHOLE)).isZero();
    assertThat(account.uninspected(WHOLE))
        .containsExactly(new Uninspected(Role.TARGET, 0, 100, Reason.NOT_SAMPLED, null));
  }

  @Test
  void theCauseIsNamedWhateverTheOrder() {
    account.deny(new Span(10, 20), Reason.DAMAGED);
    account.vouch(WHOLE);
    account.deny(new Span(15, 30), Reason.OFF_ROUTE);
    assertThat(account.uninspected(WHOLE))
        .containsExactly(
            new Uninspected(Role.TARGET, 10, 20, Reason.DAMAGED, null),
            new Uninspected(Role.TARGET, 20, 30, Reason.OFF_ROUTE, null));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void theListAndTheCoverageAgreeWithACountOfEachSecond(long seed) {
    Random random = new Random(seed);
    double[] shares = new double[100];
    boolean[] denied = new boolean[100];
    for (int call = 0; call < 30; call++) {
      int start = random.nextInt(95);
      int end = Math.min(100, start + 1 + random.nextInt(20));
      double share = Math.min(1, 1.5 * random.nextDouble());
      if (call % 6 == 0) {
        account.deny(new Span(start, end), Reason.FROZEN);
        Arrays.fill(denied, start, end, true);
      } else {
        account.vouch(new Span(start, end), share, Reason.OUT_OF_VIEW);
        IntStream.range(start, end).forEach(i -> shares[i] = Math.max(shares[i], share));
      }
    }
    double counted = IntStream.range(0, 100).mapToDouble(i -> denied[i] ? 0 : shares[i]).sum();
    List<Uninspected> lost = account.uninspected(WHOLE);
    assertThat(account.coverage(WHOLE)).isCloseTo(counted / 100, within(2e-4));
    assertThat(lost.stream().mapToDouble(Uninspected::lostSeconds).sum())
        .isCloseTo(100 - counted, within(0.02));
    assertThat(
            lost.stream().flatMapToDouble(gap -> DoubleStream.of(gap.start(), gap.end())).toArray())
        .isSorted();
  }

  private static DoubleStream frames(double start, double step, int count) {
    return IntStream.range(0, count).mapToDouble(i -> start + i * step);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.25, 1, 60})
  void aHoleIsFoundAtAnyFrameRate(double step) {
    double[] times = DoubleStream.concat(frames(0, step, 20), frames(30 * step, step, 2)).toArray();
    assertThat(RecordingGaps.in(times)).containsExactly(new Span(20 * step, 30 * step));
  }

  @Test
  void aStutterOrAnotherFrameRateIsNoHole() {
    assertThat(
            RecordingGaps.in(
                DoubleStream.concat(frames(0, 0.04, 25), frames(1.4, 0.04, 25)).toArray()))
        .isEmpty();
    assertThat(
            RecordingGaps.in(DoubleStream.concat(frames(0, 0.04, 25), frames(3, 2, 25)).toArray()))
        .isEmpty();
  }
}
