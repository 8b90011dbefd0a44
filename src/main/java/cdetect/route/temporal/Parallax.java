package cdetect.route.temporal;

import cdetect.model.Resolution;
import cdetect.route.spatial.CornerTracks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Point;

/**
 * How each corner of a reference frame moves, per second, as the camera goes along the route, and
 * how it would move if the camera went as fast to either side of it. The second follows from the
 * corner's depth, which follows from fitting the camera's own motion. Nothing assumes which way it
 * looks.
 *
 * @param corners null for a corner that was lost, or that moves on its own
 */
record Parallax(@Nullable Motion[] corners) {
  /** Tracking noise, in pixels. */
  private static final double NOISE = 0.3;

  private static final int DIRECTIONS = 100;

  record Motion(Ray along, Ray aside, Ray upward) {}

  private record Flow(int corner, Ray ray, Ray shift) {}

  /**
   * A direction of travel, the turn that goes best with it, and each point's misfit in units of
   * noise.
   */
  private record Hypothesis(double[] direction, double[] turn, double[] misfits, double cost) {}

  static Parallax of(CornerTracks tracks, Resolution size, double seconds) {
    List<Flow> flows = new ArrayList<>();
    for (int i = 0; i < tracks.from().length; i++) {
      Point to = tracks.to()[i];
      Ray ray = Ray.of(tracks.from()[i], size);
      if (to != null) {
        flows.add(new Flow(i, ray, Ray.of(to, size).minus(ray)));
      }
    }
    @Nullable Motion[] corners = new Motion[tracks.from().length];
    Hypothesis camera = cameraMotion(flows, NOISE / Ray.focalLength(size));
    double[][] sides = perpendiculars(camera.direction());
    for (int i = 0; i < flows.size(); i++) {
      Flow flow = flows.get(i);
      Ray travel = flow.ray().moved(camera.direction());
      double nearness =
          (flow.shift().dot(travel) - LeastSquares.dot(flow.ray().turned(travel), camera.turn()))
              / (travel.dot(travel) + 0.003)
              / seconds;
      if (Math.abs(camera.misfits()[i]) < 3) {
        corners[flow.corner()] =
            new Motion(
                flow.shift().times(1 / seconds),
                flow.ray().moved(sides[0]).times(nearness),
                flow.ray().moved(sides[1]).times(nearness));
      }
    }
    return new Parallax(corners);
  }

  int count() {
    return (int) Arrays.stream(corners).filter(Objects::nonNull).count();
  }

  Parallax orBetter(Parallax other) {
    return other.count() > count() ? other : this;
  }

  /** Tries directions over a hemisphere, on a spiral, then ever closer around the best. */
  private static Hypothesis cameraMotion(List<Flow> flows, double noise) {
    Hypothesis best =
        best(
            IntStream.range(0, DIRECTIONS)
                .mapToObj(i -> {
                  double z = (i + 0.5) / DIRECTIONS;
                  return new double[] {
                    Math.sqrt(1 - z * z) * Math.cos(i * 2.399963),
                    Math.sqrt(1 - z * z) * Math.sin(i * 2.399963),
                    z
                  };
                }),
            flows,
            noise);
    for (double step : new double[] {0.1, 0.05, 0.025, 0.012}) {
      double[] centre = best.direction();
      double[][] sides = perpendiculars(centre);
      best =
          best(
              IntStream.range(0, 9)
                  .mapToObj(i -> {
                    int across = i % 3 - 1;
                    int up = i / 3 - 1;
                    return unit(
                        IntStream.range(0, 3)
                            .mapToDouble(
                                k -> centre[k] + step * (across * sides[0][k] + up * sides[1][k]))
                            .toArray());
                  }),
              flows,
              noise);
    }
    return best;
  }

  private static Hypothesis best(Stream<double[]> directions, List<Flow> flows, double noise) {
    return directions
        .map(direction -> test(direction, flows, noise))
        .min(Comparator.comparingDouble(Hypothesis::cost))
        .orElseThrow();
  }

  /**
   * Whatever its depth, travel moves a point along one line, so only a turn can move it across that
   * line.
   */
  private static Hypothesis test(double[] direction, List<Flow> flows, double noise) {
    double[][] rows = new double[flows.size()][];
    double[] values = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      Ray travel = flows.get(i).ray().moved(direction);
      Ray across =
          new Ray(/* x= */ travel.y(), /* y= */ -travel.x())
              .times(1 / Math.sqrt(travel.dot(travel) + 1e-12));
      rows[i] = flows.get(i).ray().turned(across);
      values[i] = flows.get(i).shift().dot(across);
    }
    double[] misfits = new double[rows.length];
    double[] turn = new double[3];
    for (int round = 0; round < 3; round++) {
      LeastSquares fit = new LeastSquares(3, 3);
      for (int k = 0; k < 3; k++) {
        fit.expect(k, 0, 4.5);
      }
      for (int i = 0; i < rows.length; i++) {
        fit.add(0, rows[i], values[i], 1 / (1 + misfits[i] * misfits[i]));
      }
      turn = fit.solve();
      for (int i = 0; i < rows.length; i++) {
        misfits[i] = (values[i] - LeastSquares.dot(rows[i], turn)) / noise;
      }
    }
    return new Hypothesis(
        direction,
        turn,
        misfits,
        Arrays.stream(misfits).map(misfit -> Math.log(1 + misfit * misfit)).sum());
  }

  /** Two unit vectors across a direction. The first is level, where the direction allows. */
  private static double[][] perpendiculars(double[] direction) {
    double[] level = unit(cross(direction, new double[] {0.01, 1, 0.02}));
    return new double[][] {level, cross(direction, level)};
  }

  private static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }

  private static double[] unit(double[] vector) {
    double length = Math.sqrt(LeastSquares.dot(vector, vector)) + 1e-12;
    return Arrays.stream(vector).map(value -> value / length).toArray();
  }
}
