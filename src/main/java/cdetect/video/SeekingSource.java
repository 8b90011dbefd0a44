package cdetect.video;

/** A file's frames, of which those before a key frame are only counted, and have no picture. */
final class SeekingSource implements FrameSource {
  private final FileSource source;
  private final PacketIndex skipped;
  private final double tick;
  private int index = -1;

  private SeekingSource(FileSource source, PacketIndex skipped) {
    this.source = source;
    this.skipped = skipped;
    tick = source.decoder().container().secondsPerTick();
  }

  /** Returns a source whose frames have pictures from a time on, if not before. */
  static FrameSource of(Video video, double start) {
    PacketIndex index = start > 0 ? PacketIndex.upTo(video.path(), start) : null;
    if (index != null) {
      FileSource source = new FileSource(video);
      if (source.seek(index.stamps()[0], index.stamps()[index.stamps().length - 1])) {
        return new SeekingSource(source, index);
      }
      source.close();
    }
    return new FileSource(video);
  }

  private boolean isSkipping() {
    return index < skipped.stamps().length - 1;
  }

  @Override
  public boolean next() {
    // The source already holds the key frame.
    return ++index < skipped.stamps().length || source.next();
  }

  @Override
  public Decoder decoder() {
    return source.decoder();
  }

  @Override
  public long stamp() {
    return isSkipping() ? skipped.stamps()[index] : source.stamp();
  }

  @Override
  public boolean isKeyFrame() {
    return isSkipping() ? skipped.keys().contains(stamp()) : source.isKeyFrame();
  }

  @Override
  public double time() {
    return isSkipping() ? stamp() * tick - skipped.stamps()[0] * tick : source.time();
  }

  @Override
  public double step() {
    return source.step();
  }

  @Override
  public boolean isDamaged() {
    return !isSkipping() && source.isDamaged();
  }

  @Override
  public double missingSeconds() {
    return source.missingSeconds();
  }

  @Override
  public void close() {
    source.close();
  }
}
