package cdetect.api;

import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.settings.Binder;
import cdetect.storage.Build;
import cdetect.video.Extent;
import cdetect.video.Video;
import java.util.Arrays;
import java.util.List;

/** The parts of a report that both modes have. */
final class Reports {
  private Reports() {}

  static void addInput(Report.Draft report, String role, Video video, Extent extent) {
    report.inputs.put(
        role,
        new Report.Input(
            video.images() == null ? video.path().toAbsolutePath().normalize().toString() : "",
            video.checksum(),
            video.size().width(),
            video.size().height(),
            extent.frames(),
            Words.round(extent.span().end()),
            null,
            null));
    report.problems.addAll(video.damageIn(extent));
  }

  /** Records exactly the options that shaped the run. */
  static void addSettings(
      Report.Draft report, String mode, Record options, List<String> idle, Video... videos) {
    report.settings.put("version", Build.version("cdetect"));
    report.settings.put("mode", mode);
    report.settings.putAll(Binder.values(options));
    report.settings.keySet().removeAll(idle);
    report.settings.remove("no-cache");
    report.settings.remove("only", List.of());
    Arrays.stream(videos)
        .filter(Video::isImageSequence)
        .forEach(video -> report.settings.put("fps", video.fps()));
  }
}
