package cdetect.api;

import cdetect.imaging.Ignored;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import cdetect.settings.Times;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which part of the target is inspected, in both modes. What is null is not set. */
public record InputOptions(
    @Setting(
            label = "REGION",
            value = "Leave out x,y,width,height, or an image's non-black pixels. May be repeated.")
        List<String> ignore,
    @Setting("The frame rate of a folder of images or a raw stream; 10 for images unless given.")
        @Nullable Double fps,
    @Setting(label = "C", value = "The share that must be inspected for a clear verdict.")
        double minCoverage,
    @Setting("Inspect from this time: seconds or HH:MM:SS.") @Nullable Duration start,
    @Setting("Inspect up to this time.") @Nullable Duration end) {
  public static final InputOptions DEFAULTS = new InputOptions(List.of(), null, 0.9, null, null);

  public InputOptions {
    ignore = ignore.stream().map(InputOptions::absolute).toList();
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
    return ignore.stream().filter(Ignored::isImage).map(Path::of).toList();
  }

  Ignored ignored(Resolution frame) {
    return Ignored.of(ignore, frame);
  }
}
