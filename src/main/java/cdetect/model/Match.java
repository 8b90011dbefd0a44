package cdetect.model;

import org.jspecify.annotations.Nullable;

/** A target key frame and the reference frame that shows the same place, if there is one. */
public record Match(int target, @Nullable Integer reference) {}
