package cdetect.video;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * A cursor over the sound frames of a video, in display order. Damaged frames keep their numbers,
 * are passed over, and are listed in {@link #damaged}. Its memory does not grow with the video.
 */
public final class Frames implements AutoCloseable {
  private final Video video;
  private final Span span;
  private final FrameSource source;
  private final Converter converter;
  private final List<Span> damaged = new ArrayList<>();
  private Consumer<FrameSource> observer = _ -> {};
  private double longest = Double.POSITIVE_INFINITY;
  private @Nullable Resolution hurried;
  private int number = -1;
  private double soundUntil;
  private double end;
  private boolean inDamage;
  private boolean ended;
  private boolean whole;

  Frames(Video video, Span span) {
    this.video = video;
    this.span = span;
    this.source = video.source(span.start());
    this.converter = new Converter(video.levels());
  }

  /**
   * Starts a timeline that takes note of every frame from now on, and with it the limit on the
   * video's length.
   */
  public Timeline.Recorder record() {
    longest = Video.MAX_SECONDS;
    Timeline.Recorder recorder = new Timeline.Recorder(this);
    observer = recorder::add;
    return recorder;
  }

  /** Lets decoding cut corners that do not show in pictures of this size. */
  public Frames hurryingFor(Resolution size) {
    hurried = size;
    return this;
  }

  public boolean next() {
    while (!ended) {
      Decoder decoder = source.decoder();
      if (decoder != null && hurried != null) {
        decoder.hurryFor(hurried);
      }
      if (!source.next()) {
        reachEndOfFile();
      } else if (source.time() >= span.end()) {
        end = span.end();
        inDamage |= number < 0; // All that was asked for comes before the first frame.
        stop();
      } else if (accept()) {
        return true;
      }
    }
    return false;
  }

  private boolean accept() {
    if (source.time() - span.start() > longest) {
      throw Video.tooLong(video.path());
    }
    number++;
    inDamage |= number == 0 && source.time() > 0;
    observer.accept(source);
    end = source.time() + source.step();
    if (source.isDamaged()) {
      inDamage = true;
      return false;
    }
    endDamage(source.time());
    soundUntil = end;
    return source.time() >= span.start();
  }

  private void reachEndOfFile() {
    whole = true;
    double missing = source.missingSeconds();
    if (missing > 0 || source.isDamaged()) {
      inDamage = true;
      end += Math.max(missing, source.step());
    }
    end = Math.min(end, span.end());
    stop();
  }

  private void stop() {
    ended = true;
    endDamage(end);
    if (end <= span.start()) {
      throw Failure.usage(
          video.path() + " ends at " + Words.clock(end) + ", before the start that was asked for");
    }
  }

  private void endDamage(double until) {
    if (inDamage && until > span.start()) {
      damaged.add(new Span(Math.max(Math.min(soundUntil, until - 1e-3), span.start()), until));
    }
    inDamage = false;
  }

  public int number() {
    return number;
  }

  public double time() {
    return source.time();
  }

  /** Returns the current frame as upright BGR at any size. The caller owns it. */
  public Mat picture(Resolution size) {
    return source.picture(converter, size);
  }

  /** Returns the current frame as upright BGR bytes. */
  public byte[] pixels(Resolution size) {
    try (Mats mats = new Mats()) {
      return Pictures.bytes(mats.own(picture(size)));
    }
  }

  /** What has been read so far, or was promised by the file and is missing. */
  public Extent extent() {
    return new Extent(number + 1, new Span(span.start(), end), whole, List.copyOf(damaged));
  }

  @Override
  public void close() {
    converter.close();
    source.close();
  }
}
