package cdetect.video;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One file of a recording in several.
 *
 * @param video null if it cannot be read
 * @param start on the recording's timeline, in seconds
 * @param overlaps whether it begins before the last one ends
 */
public record Part(
    Path file, @Nullable Video video, double start, double duration, boolean overlaps) {}
