package cdetect.network;

import cdetect.model.Failure;
import cdetect.storage.Build;
import cdetect.work.Progress;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Downloads the tensors in use from a model hub. This is the only connection that cdetect opens.
 */
public record Hub(String endpoint) {
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int MAX_REQUESTS = 10;
  private static final int MAX_WAITS = 3;

  /** Hugging Face, or the mirror that {@code HF_ENDPOINT} names. */
  public static Hub fromEnvironment() {
    String mirror = System.getenv().getOrDefault("HF_ENDPOINT", "");
    return new Hub(mirror.isBlank() ? "https://huggingface.co" : mirror.replaceAll("/+$", ""));
  }

  Weights download(Architecture architecture, Progress progress) {
    Published published = Published.of(architecture);
    String address =
        endpoint
            + "/"
            + published.name()
            + "/resolve/"
            + published.revision()
            + "/model.safetensors";
    try {
      URI file = new URI(address);
      Safetensors header =
          Safetensors.read(
              (start, length) -> read(file, start, length, Progress.SILENT), architecture);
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

  private static byte[] read(URI file, long start, int length, Progress progress)
      throws IOException {
    HttpURLConnection connection = connect(file, "bytes=" + start + "-" + (start + length - 1));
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
  private static HttpURLConnection connect(URI file, String range) throws IOException {
    URI address = file;
    int waits = 0;
    for (int request = 0; request < MAX_REQUESTS; request++) {
      if (!(address.toURL().openConnection() instanceof HttpURLConnection connection)) {
        throw new IOException("not a web address");
      }
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setInstanceFollowRedirects(false);
      connection.setRequestProperty("Range", range);
      connection.setRequestProperty("User-Agent", "cdetect/" + Build.version("cdetect"));
      int status = connection.getResponseCode();
      if (status / 100 == 2) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      int pause = Math.min(30, connection.getHeaderFieldInt("Retry-After", 1 << waits));
      connection.disconnect();
      if (status / 100 == 3 && location != null) {
        address = address.resolve(location);
      } else if ((status == 429 || status / 100 == 5) && waits++ < MAX_WAITS) {
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(pause));
      } else {
        throw new IOException("the server answered " + status);
      }
    }
    throw new IOException("too many redirects");
  }
}
