package cdetect.model;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shares of the picture that are left out at no cost to the coverage.
 *
 * @param ignored by the user's choice
 * @param fixed because it travels with the camera in both videos, as a chassis does
 */
public record Masked(double ignored, double fixed) {
  /** Null if nothing is left out. */
  public static @Nullable Masked of(double ignored, double fixed) {
    return ignored + fixed == 0 ? null : new Masked(Words.round(ignored), Words.round(fixed));
  }

  public String inWords() {
    return Stream.of(
            part(ignored, "is ignored as asked"),
            part(fixed, "is fixed to the camera in both videos"))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", and "));
  }

  private static String part(double share, String why) {
    return share > 0 ? Words.decimal(100 * share, 1) + "% of the picture " + why : "";
  }
}
