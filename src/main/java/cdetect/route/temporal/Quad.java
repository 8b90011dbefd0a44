package cdetect.route.temporal;

import cdetect.model.Resolution;
import cdetect.route.spatial.ContrastImage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.opencv.core.Point;

/**
 * Four nearby interest points, as a code that no shift, turn or zoom changes: where the inner two
 * lie when the two farthest apart are put at (0, 0) and (1, 1).
 *
 * @param x where the quad is, as a share of the picture's width
 */
record Quad(float[] code, float x, float y) {
  private static final int POINTS = 60;
  private static final int NEIGHBOURS = 5;

  /** Joins each of the strongest corners with every three of its nearest neighbours. */
  static List<Quad> find(ContrastImage texture) {
    List<Point> corners = Arrays.stream(texture.corners()).limit(POINTS).toList();
    Set<Set<Point>> groups = new LinkedHashSet<>();
    for (Point corner : corners) {
      List<Point> near =
          corners.stream()
              .sorted(Comparator.comparingDouble(other -> distance(corner, other)))
              .skip(1)
              .limit(NEIGHBOURS)
              .toList();
      for (int choice = 0; choice < 1 << near.size(); choice++) {
        if (Integer.bitCount(choice) == 3) {
          Set<Point> group = new LinkedHashSet<>(List.of(corner));
          BitSet.valueOf(new long[] {choice}).stream().forEach(i -> group.add(near.get(i)));
          groups.add(group);
        }
      }
    }
    return groups.stream().map(group -> of(List.copyOf(group), texture.size())).toList();
  }

  static Quad of(List<Point> points, Resolution size) {
    int widest =
        IntStream.range(0, 16)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    pair -> distance(points.get(pair / 4), points.get(pair % 4))))
            .orElseThrow();
    Point a = points.get(widest / 4);
    Point b = points.get(widest % 4);
    List<Point> inner =
        points.stream().filter(point -> !point.equals(a) && !point.equals(b)).toList();
    float[] code = code(a, b, inner);
    // Either end could be the origin; the one nearer to the inner points is.
    return new Quad(
        code[0] + code[1] + code[2] + code[3] <= 2 ? code : code(b, a, inner),
        (float) (a.x + b.x) / 2 / size.width(),
        (float) (a.y + b.y) / 2 / size.height());
  }

  private static float[] code(Point origin, Point end, List<Point> inner) {
    double squared = Math.pow(distance(origin, end), 2);
    List<Point> placed =
        inner.stream()
            .map(point -> {
              double along =
                  ((point.x - origin.x) * (end.x - origin.x)
                          + (point.y - origin.y) * (end.y - origin.y))
                      / squared;
              double across =
                  ((point.y - origin.y) * (end.x - origin.x)
                          - (point.x - origin.x) * (end.y - origin.y))
                      / squared;
              return new Point(along - across, along + across);
            })
            .sorted(Comparator.comparingDouble(point -> point.x))
            .toList();
    return new float[] {
      (float) placed.get(0).x,
      (float) placed.get(0).y,
      (float) placed.get(1).x,
      (float) placed.get(1).y
    };
  }

  private static double distance(Point a, Point b) {
    return Math.hypot(a.x - b.x, a.y - b.y);
  }
}
