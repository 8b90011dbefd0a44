package cdetect.jobs.settings;

import cdetect.model.Resolution;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sizes at which pictures are compared, smallest first. */
public record Scales(List<Resolution> sizes) {
  private static final int LEAST_SIDE = 5;
  private static final int MOST_SIDE = 2048;

  static Scales parse(String text) {
    String expected =
        "sizes such as 512x288,1024x576, from "
            + LEAST_SIDE
            + " to "
            + MOST_SIDE
            + " pixels a side";
    List<Resolution> sizes =
        Arrays.stream(
                Option.matching(
                        text.replace(" ", ""),
                        "\\d{1,4}x\\d{1,4}(,\\d{1,4}x\\d{1,4}){0,7}",
                        expected)
                    .split(","))
            .map(size -> size.split("x", 2))
            .map(sides -> new Resolution(Integer.parseInt(sides[0]), Integer.parseInt(sides[1])))
            .distinct()
            .sorted(Comparator.comparingInt(Resolution::area))
            .toList();
    if (sizes.stream()
        .flatMap(size -> Stream.of(size.width(), size.height()))
        .anyMatch(side -> side < LEAST_SIDE || side > MOST_SIDE)) {
      throw new IllegalArgumentException(expected);
    }
    return new Scales(sizes);
  }

  @Override
  public String toString() {
    return sizes.stream().map(Resolution::toString).collect(Collectors.joining(","));
  }
}
