package cdetect.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How values are spelled for users, whatever their locale. */
public final class Words {
  private Words() {}

  /** {@code OFF_ROUTE} becomes {@code off-route}. */
  public static String of(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static String decimal(double value, int places) {
    return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
  }

  /** A number as it would be typed. */
  public static String plain(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  /** Rounds down, so that 100% means all. */
  public static String percent(double share) {
    return (int) Math.floor(share * 100 + 1e-6) + "%";
  }

  /** A time as players show it: {@code 1:05.3}, or {@code 2:01:05.3} past an hour. */
  public static String clock(double seconds) {
    long tenths = Math.round(seconds * 10);
    long minutes = tenths / 600;
    String head =
        minutes < 60
            ? Long.toString(minutes)
            : String.format(Locale.ROOT, "%d:%02d", minutes / 60, minutes % 60);
    return String.format(Locale.ROOT, "%s:%02d.%d", head, tenths % 600 / 10, tenths % 10);
  }

  /** A date and a time of day, in the offset that they have. */
  public static String date(OffsetDateTime time) {
    return time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT));
  }

  /** Two spaces and the date; empty for null. */
  public static String andDate(@Nullable OffsetDateTime time) {
    return time == null ? "" : "  " + date(time);
  }

  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Rounds to the four places that reports keep. */
  public static double round(double value) {
    return Math.round(value * 1e4) / 1e4;
  }

  /** Text that a terminal shows, rather than obeys. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  /** From 0 to 1: the share of their pairs of letters that two words have in common. */
  public static double likeness(String a, String b) {
    Set<String> common = letterPairs(a);
    common.retainAll(letterPairs(b));
    return 2.0 * common.size() / (letterPairs(a).size() + letterPairs(b).size());
  }

  private static Set<String> letterPairs(String word) {
    String padded = " " + word.toLowerCase(Locale.ROOT) + " ";
    return IntStream.range(1, padded.length())
        .mapToObj(i -> padded.substring(i - 1, i + 1))
        .collect(Collectors.toCollection(HashSet::new));
  }

  public static String stretch(double start, double end) {
    return clock(start) + " - " + clock(end);
  }
}
