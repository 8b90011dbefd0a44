package cdetect.route.compression;

import cdetect.model.Span;
import cdetect.video.Video;
import cdetect.work.Progress;

/** Reduces a video to key frames. */
public interface Compressor {
  /** Reads the span of the video once, and keeps no pictures. */
  Traversal compress(Video video, Span span, Progress progress);
}
