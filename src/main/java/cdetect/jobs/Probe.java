package cdetect.jobs;

import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Settings;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.video.Extent;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.List;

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
  public static Probe of(Path input, Options options) {
    Settings settings = new Settings(Mode.BACKGROUND, options);
    double rate = settings.fps(input);
    Job.refuse(settings.unread());
    Video video = Video.open(input, rate);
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
        Job.damageIn(video, extent));
  }
}
