package cdetect.background;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Span;
import java.util.ArrayList;
import java.util.List;

/** Checks twice a second whether the picture is in focus, and whether the feed is live. */
final class SignalMonitor {
  private static final double CHECK_SECONDS = 0.48;
  private static final Resolution SMALL = new Resolution(160, 96);

  /**
   * Sharpness is the contrast between near pixels over that between pixels this far apart, less
   * what a picture with no edges at all has.
   */
  private static final int FAR = 8;

  /** A picture is blurred below this share of the camera's best sharpness, or below the floor. */
  private static final double BLURRED = 0.3;

  private static final double LEAST_SHARPNESS = 0.05;
  private static final double SHARPNESS_SECONDS = 2;

  /** Sensor noise raises this share of the pixels between two checks, and lowers as many. */
  private static final double NOISY = 0.1;

  /** A recorder's clock may tick over a frozen picture. */
  private static final double STILL = 0.01;

  /**
   * Some encoders drop all noise from a quiet scene. So a still picture is frozen only if this many
   * checks just before or after it were noisy.
   */
  private static final int NOISY_CHECKS = 3;

  private static final double LEAST_FROZEN_SECONDS = 1.4;

  private final WorkingArea area;
  private final PixelSamples samples;
  private final Grid watched;
  private final List<Span> frozen = new ArrayList<>();
  private Frame last = new Frame(-1, Double.NEGATIVE_INFINITY, new byte[0]);
  private double sharpness;
  private double bestSharpness;
  private int noisyChecks;
  private int movingChecks;
  private boolean hasMoved;

  /** The latest still stretch, until it is known what it was. */
  private Span still = new Span(0, 0);

  private boolean noisyBefore;

  SignalMonitor(WorkingArea area) {
    this.area = area;
    samples = new PixelSamples(area);
    try (Mats mats = new Mats()) {
      watched = Grid.of(mats.own(Pictures.of(area.size(), area.watched())), 1).resized(SMALL);
    }
  }

  void add(Frame frame) {
    if (frame.time() - last.time() >= CHECK_SECONDS) {
      double step = (frame.time() - last.time()) / SHARPNESS_SECONDS;
      sharpness = AdaptiveSubtractor.follow(sharpness, sharpnessOf(frame.pixels()), step);
      bestSharpness = Math.max(bestSharpness, sharpness);
      if (last.number() >= 0) {
        followNoise(frame);
      }
      last = frame;
    }
  }

  boolean isBlurred() {
    return sharpness < Math.max(LEAST_SHARPNESS, BLURRED * bestSharpness);
  }

  boolean wasEverSharp() {
    return bestSharpness >= LEAST_SHARPNESS;
  }

  /** Whether every picture so far was the same, which a quiet scene and a frozen feed both give. */
  boolean hasNeverMoved() {
    return !hasMoved && still.length() > 0;
  }

  private double sharpnessOf(byte[] picture) {
    try (Mats mats = new Mats()) {
      Grid grey =
          Grid.of(
              mats.own(
                  Pictures.resized(
                      mats.own(Pictures.grey(mats.own(Pictures.of(area.size(), picture)))), SMALL)),
              1);
      double noisy = contrast(grey, 1); // Sensor noise adds as much at every distance.
      double near = Math.max(0, contrast(grey, 2) - noisy) + 1;
      return Math.sqrt(near / (Math.max(0, contrast(grey, FAR) - noisy) + 1))
          - Math.sqrt(3.0 / (FAR * FAR - 1));
    }
  }

  private double contrast(Grid grey, int distance) {
    double sum = 0;
    for (int y = 0; y < SMALL.height() - FAR; y++) {
      for (int pixel = y * SMALL.width(); pixel < (y + 1) * SMALL.width() - FAR; pixel++) {
        float across = grey.at(pixel + distance) - grey.at(pixel);
        float down = grey.at(pixel + distance * SMALL.width()) - grey.at(pixel);
        sum += watched.at(pixel) > 0 ? across * across + down * down : 0;
      }
    }
    return sum;
  }

  private void followNoise(Frame frame) {
    double raised = samples.shareAbove(frame.pixels(), last.pixels());
    double lowered = samples.shareAbove(last.pixels(), frame.pixels());
    if (raised + lowered < STILL) {
      // One change amid stillness is a key frame, which encodes the same picture afresh.
      if (movingChecks > 1 || still.length() == 0) {
        settle();
        noisyBefore = noisyChecks >= NOISY_CHECKS;
        still = new Span(last.time(), last.time());
      }
      still = new Span(still.start(), frame.time());
      movingChecks = 0;
      noisyChecks = 0;
    } else {
      hasMoved = true;
      movingChecks++;
      // The change that ends a noisy stretch may be a faint one.
      noisyChecks = Math.min(raised, lowered) > NOISY ? noisyChecks + 1 : noisyChecks / 2;
      noisyBefore |= noisyChecks == movingChecks && noisyChecks >= NOISY_CHECKS;
    }
  }

  private void settle() {
    if (noisyBefore && still.length() >= LEAST_FROZEN_SECONDS) {
      frozen.add(still);
    }
  }

  /** The stretches in which the feed was frozen. Call once, with the recording's end. */
  List<Span> finish(double end) {
    if (movingChecks == 0 && still.length() > 0) {
      still = new Span(still.start(), end);
    }
    settle();
    return frozen;
  }
}
