package cdetect.network;

import cdetect.model.Failure;
import cdetect.storage.Build;
import cdetect.work.Progress;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Downloads the tensors in use from a model hub. This is the only connection that cdetect opens.
 */
public record Hub(Map<String, String> environment) {
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int MAX_REQUESTS = 10;
  private static final int MAX_WAITS = 3;

  private static final int MAX_WAIT_SECONDS = 600;
  private static final Pattern RATE_LIMIT_RESET = Pattern.compile(";\\s*t=(\\d{1,9})");

  public static Hub fromEnvironment() {
    return new Hub(System.getenv());
  }

  /** Hugging Face, or the mirror that {@code HF_ENDPOINT} names. */
  public String endpoint() {
    String mirror = variable("HF_ENDPOINT");
    return mirror.isEmpty() ? "https://huggingface.co" : mirror.replaceAll("/+$", "");
  }

  boolean isOffline() {
    return variable("HF_HUB_OFFLINE").matches("(?i)1|on|yes|true");
  }

  /** Leaves out the environment, which holds secrets. */
  @Override
  public String toString() {
    return endpoint();
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }

  Weights download(Architecture architecture, Progress progress) {
    Published published = Published.of(architecture);
    String address =
        endpoint()
            + "/"
            + published.name()
            + "/resolve/"
            + published.revision()
            + "/model.safetensors";
    try {
      URI file = new URI(address);
      Progress notesOnly =
          new Progress() {
            @Override
            public void note(String message) {
              progress.note(message);
            }
          };
      Safetensors header =
          Safetensors.read((start, length) -> read(file, start, length, notesOnly), architecture);
      long start =
          header.tensors().stream().mapToLong(Safetensors.Tensor::start).min().orElseThrow();
      long length =
          header.tensors().stream().mapToLong(Safetensors.Tensor::end).max().orElseThrow() - start;
      if (length > 1 << 30) {
        throw new IOException("the file is far larger than expected");
      }
      progress.begin(
          "Downloading " + published.name() + " (" + length / 1_000_000 + " MB)", length);
      ByteBuffer bytes = ByteBuffer.wrap(read(file, start, (int) length, progress));
      Weights weights =
          Weights.of(
              header.tensors().stream()
                  .map(tensor -> bytes.slice((int) (tensor.start() - start), tensor.bytes()))
                  .toList());
      if (published.sha256() != null && !published.sha256().equals(weights.sha256())) {
        throw new IOException("its checksum is wrong");
      }
      return weights;
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      String cause =
          e instanceof UnknownHostException ? "cannot find " + e.getMessage() : e.getMessage();
      throw Failure.machine(
          "cannot download "
              + address
              + ": "
              + cause
              + ". Try again, set HF_ENDPOINT to a mirror, or run 'cdetect models fetch --to DIR' on another machine and pass --models DIR");
    } finally {
      progress.end();
    }
  }

  private byte[] read(URI file, long start, int length, Progress progress) throws IOException {
    HttpURLConnection connection =
        connect(file, "bytes=" + start + "-" + (start + length - 1), progress);
    try {
      InputStream in = connection.getInputStream();
      if (connection.getResponseCode()
          != HttpURLConnection.HTTP_PARTIAL) { // The server ignored the range.
        in.skipNBytes(start);
      }
      byte[] bytes = new byte[length];
      for (int done = 0; done < length; progress.reached(done)) {
        int read = in.read(bytes, done, length - done);
        if (read < 0) {
          throw new EOFException("the download was cut short");
        }
        done += read;
      }
      return bytes;
    } finally {
      connection.disconnect();
    }
  }

  /** Follows redirects, also from HTTP to HTTPS, and waits a few times for a busy server. */
  private HttpURLConnection connect(URI file, String range, Progress progress) throws IOException {
    URI address = file;
    int waits = 0;
    for (int request = 0; request < MAX_REQUESTS; request++) {
      HttpURLConnection connection = Proxies.open(address, environment);
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setInstanceFollowRedirects(false);
      connection.setRequestProperty("Range", range);
      connection.setRequestProperty("User-Agent", "cdetect/" + Build.version("cdetect"));
      boolean withToken = !variable("HF_TOKEN").isEmpty() && isSameOrigin(address, file);
      if (withToken) {
        connection.setRequestProperty("Authorization", "Bearer " + token());
      }
      int status = connection.getResponseCode();
      if (status / 100 == 2) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      long pause = secondsAsked(connection, 1 << waits);
      connection.disconnect();
      if (status / 100 == 3 && location != null) {
        address = address.resolve(location);
      } else if ((status == 429 || status / 100 == 5) && waits++ < MAX_WAITS) {
        await(pause, status, progress);
      } else {
        throw new IOException(
            "the server answered "
                + status
                + (withToken && status == 401 ? "; check HF_TOKEN" : ""));
      }
    }
    throw new IOException("too many redirects");
  }

  private String token() throws IOException {
    String token = variable("HF_TOKEN");
    if (!token.matches("\\p{Graph}+")) { // Java's own refusal would print it.
      throw new IOException("HF_TOKEN has characters that no token has");
    }
    return token;
  }

  private static boolean isSameOrigin(URI one, URI other) {
    return one.getScheme().equalsIgnoreCase(other.getScheme())
        && one.getHost().equalsIgnoreCase(other.getHost())
        && Proxies.port(one) == Proxies.port(other);
  }

  /** Reads {@code Retry-After}, as seconds or a date, or else the hub's {@code RateLimit}. */
  private static long secondsAsked(HttpURLConnection answer, long otherwise) throws IOException {
    long seconds = answer.getHeaderFieldLong("Retry-After", -1);
    if (seconds >= 0) {
      return seconds;
    }
    long date = answer.getHeaderFieldDate("Retry-After", 0);
    if (date > 0) {
      long now = answer.getHeaderFieldDate("Date", System.currentTimeMillis());
      return Math.max(0, Math.ceilDiv(date - now, 1000));
    }
    Matcher reset = RATE_LIMIT_RESET.matcher(String.valueOf(answer.getHeaderField("RateLimit")));
    return answer.getResponseCode() == 429 && reset.find()
        ? Long.parseLong(reset.group(1))
        : otherwise;
  }

  private static void await(long seconds, int status, Progress progress) throws IOException {
    String answer = "the server answered " + status;
    if (seconds > MAX_WAIT_SECONDS) {
      throw new IOException(answer + " and asks for a wait of " + seconds + " s");
    }
    progress.note(answer + "; trying again in " + seconds + " s");
    try {
      Thread.sleep(Duration.ofSeconds(seconds));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
