package cdetect.video;

import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import java.nio.file.Path;

/** The frames of a video file or a still. */
final class FileSource implements FrameSource {
  private final Decoder decoder;
  private double origin = Double.NaN;
  private double time = Double.NaN;
  private double step;
  private boolean damaged;

  FileSource(Path file) {
    decoder = new Decoder(file);
    step = decoder.container().declaredStep();
  }

  @Override
  public boolean next() {
    boolean more = decoder.next();
    // Every frame is predicted from damaged ones until the next key frame.
    damaged = decoder.takeDamage() || (damaged && more && !decoder.isFreshStart());
    if (more) {
      advanceClock();
    }
    return more;
  }

  private void advanceClock() {
    double stamped =
        decoder.stamp() == AV_NOPTS_VALUE
            ? Double.NaN
            : decoder.stamp() * decoder.container().secondsPerTick();
    double next = stamped - origin;
    if (next > time) {
      step = next - time;
      time = next;
      return;
    }
    // The first frame, one with no timestamp, or a clock that jumped back where recordings were
    // joined.
    boolean jumped = Double.isNaN(origin) || next < time - 1;
    time = Double.isNaN(time) ? 0 : time + (jumped || Double.isNaN(next) ? step : 1e-4);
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
