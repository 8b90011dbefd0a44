package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.model.Words;
import cdetect.storage.Build;
import com.samskivert.mustache.Mustache;
import java.io.Reader;
import java.io.StringReader;

/** Fills the HTML templates. Every value is escaped. */
final class Pages {
  private Pages() {}

  static String render(String template, Object values) {
    return Mustache.compiler()
        .nullValue("")
        .withLoader(Pages::open)
        .compile(open(template + ".mustache"))
        .execute(values);
  }

  private static Reader open(String name) {
    return new StringReader(new String(Build.resource("/cdetect/report/" + name), UTF_8));
  }

  /** A CSS length. */
  static String percent(double part, double whole) {
    return Words.decimal(100 * part / Math.max(whole, 1e-9), 2) + "%";
  }
}
