package cdetect.video;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The frames of several files, one after another. What cannot be read counts as one damaged frame.
 */
final class PartsSource implements FrameSource {
  private final List<Part> parts;
  private int part = -1;
  private @Nullable FileSource source;
  private double offset;
  private double time;
  private double step;
  private boolean lost;

  PartsSource(List<Part> parts) {
    this.parts = parts;
  }

  @Override
  public boolean next() {
    double end = time + step;
    while (source != null || part + 1 < parts.size()) {
      if (source == null) {
        Part next = parts.get(++part);
        offset = next.overlaps() ? next.start() : Math.max(next.start(), end);
        if (next.video() == null) {
          return lose(offset, next.duration());
        }
        source = new FileSource(next.video());
      }
      if (!source.next()) {
        double missing = Math.max(source.missingSeconds(), source.isDamaged() ? step : 0);
        close();
        if (missing > 0) {
          return lose(end, missing);
        }
      } else if (offset + source.time() > end - step / 2 || !parts.get(part).overlaps()) {
        time = offset + source.time();
        step = source.step();
        lost = false;
        return true;
      }
    }
    lost = false;
    return false;
  }

  private boolean lose(double from, double seconds) {
    time = from;
    step = seconds;
    lost = true;
    return true;
  }

  @Override
  public int part() {
    return part;
  }

  @Override
  public @Nullable Decoder decoder() {
    return source == null ? null : source.decoder();
  }

  @Override
  public double time() {
    return time;
  }

  @Override
  public double step() {
    return step;
  }

  @Override
  public boolean isDamaged() {
    return lost || (source != null && source.isDamaged());
  }

  @Override
  public double missingSeconds() {
    return 0;
  }

  @Override
  public void close() {
    if (source != null) {
      source.close();
      source = null;
    }
  }
}
