package cdetect.video;

import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

/** The frames of a video file or a still. */
final class FileSource implements FrameSource {
  private final Decoder decoder;
  private final boolean counted;
  private double origin = Double.NaN;
  private double time = Double.NaN;
  private double step;
  private boolean damaged;

  FileSource(Video video) {
    decoder = new Decoder(video.path());
    Container container = decoder.container();
    double rate = container.isTiff() ? Video.imageRate(video.fps()) : video.fps();
    counted = container.isUntimed() && rate != Video.OWN_RATE;
    step = counted ? 1 / rate : container.declaredStep();
  }

  @Override
  public boolean next() {
    boolean more = decoder.next();
    // Every frame is predicted from damaged ones until the next key frame.
    boolean met = decoder.takeDamage();
    damaged = (damaged && more) ? !decoder.isFreshStart() : met;
    if (more && Double.isNaN(time) && decoder.startsMidGroup()) {
      // The errors so far are those of the lead, unless the decoder has made frames up for it.
      damaged = !decoder.isFreshStart() && (damaged || !decoder.isIntra());
    }
    if (more) {
      advanceClock();
    }
    return more;
  }

  /** Goes to a key frame, given the first frame's timestamp. False if it did not get there. */
  boolean seek(long first, long key) {
    if (!decoder.seek(key)) {
      return false;
    }
    while (decoder.next() && decoder.stamp() <= key) {
      if (decoder.stamp() == key) {
        origin = first * decoder.container().secondsPerTick();
        time = key * decoder.container().secondsPerTick() - origin;
        return decoder.isKeyFrame() && !decoder.takeDamage();
      }
    }
    return false;
  }

  private void advanceClock() {
    double stamped =
        counted || decoder.stamp() == AV_NOPTS_VALUE
            ? Double.NaN
            : decoder.stamp() * decoder.container().secondsPerTick();
    double next = stamped - origin;
    // FFmpeg takes a long step back for a wrap of the clock.
    boolean wrapped = next - time > decoder.container().clockPeriod() / 2;
    if (next > time && !wrapped) {
      step = next - time;
      time = next;
      return;
    }
    // The first frame, one with no timestamp, or a clock that jumped back where recordings were
    // joined.
    boolean jumped =
        Double.isNaN(origin) || wrapped || next < time - (decoder.isKeyFrame() ? step : 1);
    time =
        Double.isNaN(time)
            ? decoder.lostLead(step)
            : time + (jumped || Double.isNaN(next) ? step : 1e-4);
    if (jumped) {
      origin = stamped - time;
    }
  }

  @Override
  public Decoder decoder() {
    return decoder;
  }

  @Override
  public double time() {
    return time;
  }

  @Override
  public double step() {
    return step;
  }

  @Override
  public boolean isDamaged() {
    return damaged;
  }

  @Override
  public double missingSeconds() {
    return decoder.container().missingSeconds(time + step);
  }

  @Override
  public void close() {
    decoder.close();
  }
}
