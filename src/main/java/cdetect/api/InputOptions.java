package cdetect.api;

import cdetect.imaging.Ignored;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import cdetect.settings.Times;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which part of the target is inspected, in both modes. What is null is not set. */
public record InputOptions(
    @Setting(
            label = "REGION",
            value = "Leave out x,y,width,height, or an image's non-black pixels. May be repeated.")
        List<String> ignore,
    @Setting(label = "REGION", value = "Inspect nothing but this region. May be repeated.")
        List<String> only,
    @Setting("The frame rate of a folder of images or a raw stream; 10 for images unless given.")
        @Nullable Double fps,
    @Setting(label = "C", value = "The share that must be inspected for a clear verdict.")
        double minCoverage,
    @Setting("Inspect from this time: seconds or HH:MM:SS.") @Nullable Duration start,
    @Setting("Inspect up to this time.") @Nullable Duration end,
    @Setting(
            label = "DATE",
            value =
                "The first frame's time, such as 2027-01-04T23:10:00; the file's own unless given.")
        @Nullable String recordedAt) {
  public static final InputOptions DEFAULTS =
      new InputOptions(List.of(), List.of(), null, 0.9, null, null, null);

  public InputOptions {
    ignore = ignore.stream().map(InputOptions::absolute).toList();
    only = only.stream().map(InputOptions::absolute).toList();
    if (recordedAt != null) {
      ZonedDateTime _ = Annotator.parse(recordedAt);
    }
    Checks.range("fps", fps, 0.001, 1000);
    Checks.range("min-coverage", minCoverage, 0, 1);
    Span _ = Times.span("", start, end);
  }

  private static String absolute(String region) {
    return Ignored.isImage(region)
        ? Path.of(region).toAbsolutePath().normalize().toString()
        : region;
  }

  public Span span() {
    return Times.span("", start, end);
  }

  /** The files of the regions that are images. */
  public List<Path> maskFiles() {
    return Stream.concat(ignore.stream(), only.stream())
        .filter(Ignored::isImage)
        .map(Path::of)
        .toList();
  }

  Ignored ignored(Resolution frame) {
    return Ignored.of(ignore, only, frame);
  }
}
