package cdetect.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A stretch of time, in seconds. */
public record Span(double start, double end) {
  public static final Span ALL = new Span(0, Double.POSITIVE_INFINITY);

  public double length() {
    return end - start;
  }

  /** Joins the spans that touch, and puts them in order. */
  public static List<Span> union(Collection<Span> spans) {
    List<Span> joined = new ArrayList<>();
    for (Span span : spans.stream().sorted(Comparator.comparingDouble(Span::start)).toList()) {
      int last = joined.size() - 1;
      if (last >= 0 && span.start <= joined.get(last).end + 1e-9) {
        joined.set(
            last, new Span(joined.get(last).start, Math.max(joined.get(last).end, span.end)));
      } else if (span.length() > 0) {
        joined.add(span);
      }
    }
    return joined;
  }

  /** Returns the parts of this span that none of the others covers. */
  public List<Span> without(Collection<Span> others) {
    List<Span> left = new ArrayList<>();
    double from = start;
    for (Span other : union(others)) {
      left.add(new Span(from, Math.min(other.start, end)));
      from = Math.max(from, other.end);
    }
    left.add(new Span(from, end));
    return left.stream().filter(part -> part.length() > 1e-9).toList();
  }

  /** Returns the share of this span that none of the others covers. */
  public double shareWithout(Collection<Span> others) {
    return without(others).stream().mapToDouble(Span::length).sum() / length();
  }
}
