package cdetect.jobs;

import static java.util.Objects.requireNonNullElse;

import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.settings.Checks;
import cdetect.settings.Options;
import cdetect.settings.Setting;
import cdetect.video.Extent;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What cdetect makes of an input. Every frame is decoded, because headers are often wrong.
 *
 * @param damaged the stretches that could not be decoded
 */
public record Probe(
    int frames,
    int width,
    int height,
    double duration,
    double fps,
    List<Span> damaged,
    List<String> problems) {
  /** The command's option. */
  public record Rate(
      @Setting("The frame rate of a folder of images or a raw stream.") @Nullable Double fps) {
    public static final Rate DEFAULTS = new Rate(null);

    public Rate {
      Checks.range("fps", fps, 0.001, 1000);
    }
  }

  public static Probe of(Path input, Rate rate) {
    Options.refuse(rate.fps() != null && Video.isTimed(input) ? List.of("fps") : List.of());
    Video video = Video.open(input, requireNonNullElse(rate.fps(), Video.OWN_RATE));
    Extent extent = video.scan();
    return new Probe(
        extent.frames(),
        video.size().width(),
        video.size().height(),
        Words.round(extent.span().end()),
        Words.round(extent.frames() / extent.span().end()),
        extent.damaged().stream()
            .map(span -> new Span(Words.round(span.start()), Words.round(span.end())))
            .toList(),
        video.damageIn(extent));
  }
}
