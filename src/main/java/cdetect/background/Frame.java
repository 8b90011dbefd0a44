package cdetect.background;

/** A frame's number and time, and its BGR pixels at the size of the {@link WorkingArea}. */
public record Frame(int number, double time, byte[] pixels) {}
