package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;

/** Each pixel's least and greatest grey level over some frames. */
public record GreyRange(Grid darkest, Grid brightest) {
  static GreyRange of(Grid grey) {
    return new GreyRange(grey, grey);
  }

  GreyRange and(GreyRange other) {
    return new GreyRange(
        Grid.of(size(), i -> Math.min(darkest.at(i), other.darkest.at(i))),
        Grid.of(size(), i -> Math.max(brightest.at(i), other.brightest.at(i))));
  }

  Resolution size() {
    return darkest.size();
  }

  double widthAt(int pixel) {
    return brightest.at(pixel) - darkest.at(pixel);
  }

  /** How far a pixel ever was from a grey level. */
  double distanceAt(int pixel, double level) {
    return Math.max(brightest.at(pixel) - level, level - darkest.at(pixel));
  }

  /** How far either end of a pixel's range is from that end of another range. */
  double distanceAt(int pixel, GreyRange other) {
    return Math.max(
        Math.abs(darkest.at(pixel) - other.darkest.at(pixel)),
        Math.abs(brightest.at(pixel) - other.brightest.at(pixel)));
  }
}
