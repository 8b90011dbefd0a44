package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Failure;
import cdetect.storage.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The VDAO database's annotations: {@code label frame x1 y1 x2 y2 subObject} on each line, frames
 * from 0.
 */
public final class Vdao {
  private static final Pattern LINE =
      Pattern.compile("(\\S{1,200})\\s+(\\d{1,9})" + "\\s+(-?\\d{1,6})".repeat(4) + "\\s+\\d{1,9}");

  private Vdao() {}

  public static boolean hasNameOfOne(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".txt");
  }

  /** Whether a file begins as annotations do. */
  public static boolean looksLikeOne(Path file) {
    try {
      Truth.checkLength(file);
      return Text.read(file)
          .lines()
          .filter(line -> !line.isBlank())
          .limit(1)
          .anyMatch(line -> LINE.matcher(line.strip()).matches());
    } catch (Failure e) {
      return false;
    }
  }

  /** One change per label. Boxes of no size are how the files say that nothing is in view. */
  static List<Truth.Change> parse(Path file, String text) {
    Map<String, List<Box>> boxes = new LinkedHashMap<>();
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next().strip();
      number++;
      Matcher fields = LINE.matcher(line);
      if (fields.matches()) {
        int[] n =
            IntStream.rangeClosed(2, 6)
                .map(group -> Integer.parseInt(fields.group(group)))
                .toArray();
        Box box =
            new Box(
                n[0],
                Math.min(n[1], n[3]),
                Math.min(n[2], n[4]),
                Math.abs(n[3] - n[1]),
                Math.abs(n[4] - n[2]));
        if (box.area() > 0) {
          boxes.computeIfAbsent(fields.group(1), _ -> new ArrayList<>()).add(box);
        }
      } else if (!line.isEmpty()) {
        throw Failure.input(
            file, "line " + number + ": expected 'label frame x1 y1 x2 y2 subObject'");
      }
    }
    return boxes.entrySet().stream()
        .map(object -> new Truth.Change(object.getKey(), object.getValue()))
        .toList();
  }
}
