package cdetect.video;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cdetect.model.Exit;
import cdetect.model.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lays the files of one recording on a timeline, by their recorded times or else by their names.
 */
final class Parts {
  /** Recorded times are in whole seconds, so a smaller gap or overlap is none. */
  private static final double EXACT_SECONDS = 1.5;

  /** A longer skip in the files' numbers is another recording's. */
  private static final int MOST_MISSING = 20;

  /** GoPro puts the chapter before the recording's number, and older ones call the first GOPR. */
  private static final Pattern GOPRO = Pattern.compile("(?i)G(?:OPR|[A-Z](\\d\\d))(\\d{4})\\..*");

  private static final Pattern NUMBERED = Pattern.compile("(?s)(.*?)(\\d{1,9})\\D*");

  private record File(Path path, @Nullable Video video, double duration) {
    @Nullable OffsetDateTime time() {
      return video == null ? null : video.recordedAt();
    }

    /** A name that sorts in order of recording, with the number that counts the parts last. */
    String name() {
      String name = String.valueOf(path.getFileName());
      Matcher gopro = GOPRO.matcher(name);
      return gopro.matches()
          ? "gopro" + gopro.group(2) + "-" + requireNonNullElse(gopro.group(1), "0")
          : name.replaceFirst("\\.[^.]*$", "");
    }

    boolean isProxyOf(File other) {
      return video != null
          && other.video != null
          && 2 * video.size().area() <= other.video.size().area()
          && Math.abs(duration - other.duration) < 0.5
          && (time() == null || other.time() == null || Math.abs(secondsTo(other)) < EXACT_SECONDS);
    }

    double secondsTo(File other) {
      return Duration.between(requireNonNull(time()), requireNonNull(other.time())).toMillis()
          / 1000.0;
    }
  }

  private Parts() {}

  /** At least one of the parts can be read. */
  static List<Part> of(List<Path> videos, double fps) {
    List<File> all = videos.stream().map(path -> open(path, fps)).toList();
    double usual =
        all.stream().mapToDouble(File::duration).max().stream()
            .filter(longest -> longest > 0)
            .findFirst()
            .orElseGet(() ->
                Video.open(videos.getFirst(), fps).declaredDuration()); // It says what is wrong.
    List<File> files =
        all.stream()
            .filter(file -> all.stream().noneMatch(file::isProxyOf))
            .sorted(Comparator.comparing(file -> ImageFolder.sortKey(file.name())))
            .collect(Collectors.toCollection(ArrayList::new));
    if (files.stream().allMatch(file -> file.time() != null)) {
      files.sort(Comparator.comparing(file -> requireNonNull(file.time()).toInstant()));
    }
    // Some cameras stamp a file as they close it.
    boolean stampedAtEnd = breaks(files, true) < breaks(files, false);
    boolean counted =
        IntStream.range(1, files.size())
            .anyMatch(i -> numbersApart(files.get(i - 1), files.get(i)) == 1);
    List<Part> parts = new ArrayList<>();
    double end = 0;
    File before = files.getFirst();
    for (int i = 0; i < files.size(); i++) {
      File file = files.get(i);
      double gap = i == 0 ? 0 : gapByTime(before, file, stampedAtEnd);
      // Chapters may all have the time of the first, and then count as one file.
      before =
          i > 0 && Objects.equals(before.time(), file.time())
              ? new File(file.path(), file.video(), before.duration() + file.duration())
              : file;
      if (Double.isNaN(gap)) {
        int missing = numbersApart(files.get(i - 1), file) - 1;
        gap = counted && missing > 0 && missing <= MOST_MISSING ? missing * usual : 0;
      }
      parts.add(
          new Part(
              file.path(),
              file.video(),
              end + gap,
              file.video() == null ? usual : file.duration(),
              gap < 0));
      end += gap + parts.getLast().duration();
    }
    return parts;
  }

  private static File open(Path path, double fps) {
    try {
      Video video = Video.open(path, fps);
      return new File(
          path,
          video,
          video.declaredDuration() > 0 ? video.declaredDuration() : video.scan().span().end());
    } catch (Failure e) {
      if (e.exit() != Exit.INPUT) {
        throw e;
      }
      return new File(path, null, 0);
    }
  }

  private static long breaks(List<File> files, boolean stampedAtEnd) {
    return IntStream.range(1, files.size())
        .filter(i -> gapByTime(files.get(i - 1), files.get(i), stampedAtEnd) != 0)
        .count();
  }

  /** NaN where the times are missing, or are those of a whole recording or of a copy. */
  private static double gapByTime(File before, File next, boolean stampedAtEnd) {
    if (before.time() == null || next.time() == null) {
      return Double.NaN;
    }
    double gap = before.secondsTo(next) - (stampedAtEnd ? next : before).duration();
    boolean credible =
        before.secondsTo(next) > 0 && -gap < Math.min(before.duration(), next.duration()) / 2;
    return Math.abs(gap) < EXACT_SECONDS ? 0 : credible ? gap : Double.NaN;
  }

  /** 0 unless the names differ in their last number alone. */
  private static int numbersApart(File before, File next) {
    Matcher a = NUMBERED.matcher(before.name());
    Matcher b = NUMBERED.matcher(next.name());
    return a.matches() && b.matches() && a.group(1).equals(b.group(1))
        ? Integer.parseInt(b.group(2)) - Integer.parseInt(a.group(2))
        : 0;
  }
}
