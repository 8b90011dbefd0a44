package cdetect.api;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.settings.Checks;
import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sizes at which pictures are compared, smallest first. */
public record Scales(List<Resolution> sizes) {
  public Scales {
    sizes = sizes.stream().distinct().sorted(Comparator.comparingInt(Resolution::area)).toList();
    Checks.range("scales", sizes.size(), 1, 8);
    sizes.stream()
        .flatMap(size -> Stream.of(size.width(), size.height()))
        .forEach(side -> Checks.range("scales", side, 5, 2048));
  }

  /** Reads sizes such as {@code 512x288,1024x576}. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Scales parse(String text) {
    String sizes = text.replace(" ", "");
    if (!sizes.matches("\\d{1,4}x\\d{1,4}(,\\d{1,4}x\\d{1,4}){0,7}")) {
      throw Failure.usage("--scales '" + text + "': expected sizes such as 512x288,1024x576");
    }
    return new Scales(
        Arrays.stream(sizes.split(","))
            .map(size -> size.split("x", 2))
            .map(sides -> new Resolution(Integer.parseInt(sides[0]), Integer.parseInt(sides[1])))
            .toList());
  }

  @Override
  public String toString() {
    return sizes.stream().map(Resolution::toString).collect(Collectors.joining(","));
  }
}
