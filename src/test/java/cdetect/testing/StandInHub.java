package cdetect.testing;

import cdetect.network.Hub;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A model hub on this machine that serves one file, well or badly. */
public final class StandInHub implements AutoCloseable {
  /** How the hub behaves. */
  public enum Manner {
    PLAIN,
    REDIRECTS,
    IGNORES_RANGE,
    BUSY_AT_FIRST,
    REFUSES,
    CUTS_SHORT
  }

  private record Answer(int status, String header, String value) {}

  private final Queue<Answer> scripted = new ConcurrentLinkedQueue<>();
  private final List<Headers> received = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicLong bytesSent = new AtomicLong();

  public StandInHub(byte[] file, Manner manner) throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            answer(exchange, file, manner);
          }
        });
    server.start();
  }

  private void answer(HttpExchange exchange, byte[] file, Manner manner) throws IOException {
    boolean first = requests.getAndIncrement() == 0;
    received.add(exchange.getRequestHeaders());
    if (scripted.poll() instanceof Answer(int status, String header, String value)) {
      exchange.getResponseHeaders().add(header, value);
      exchange.sendResponseHeaders(status, -1);
    } else if (manner == Manner.REFUSES || (manner == Manner.BUSY_AT_FIRST && first)) {
      exchange.getResponseHeaders().add("Retry-After", "0");
      exchange.sendResponseHeaders(manner == Manner.REFUSES ? 403 : 429, -1);
    } else if (manner == Manner.REDIRECTS && !exchange.getRequestURI().getPath().equals("/blob")) {
      exchange.getResponseHeaders().add("Location", "/blob");
      exchange.sendResponseHeaders(302, -1);
    } else {
      boolean whole = manner == Manner.IGNORES_RANGE;
      String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
      int start = whole ? 0 : Integer.parseInt(range[1]);
      int length = whole ? file.length : Integer.parseInt(range[2]) + 1 - start;
      int sent = manner == Manner.CUTS_SHORT ? Math.min(length, 1 << 20) : length;
      exchange.sendResponseHeaders(whole ? 200 : 206, sent);
      bytesSent.addAndGet(sent);
      exchange.getResponseBody().write(file, start, sent);
    }
  }

  /** Queues an answer with no body, which comes before the hub's usual ones. */
  public void answerOnce(int status, String header, String value) {
    scripted.add(new Answer(status, header, value));
  }

  public Hub hub() {
    return hub(Map.of());
  }

  /** This hub, as a process with these further variables sees it. */
  public Hub hub(Map<String, String> variables) {
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("HF_ENDPOINT", "http://localhost:" + server.getAddress().getPort());
    return new Hub(environment);
  }

  /** A header of each request so far; null where it had none. */
  public List<String> received(String header) {
    return received.stream().map(headers -> headers.getFirst(header)).toList();
  }

  public int requests() {
    return requests.get();
  }

  public long bytesSent() {
    return bytesSent.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
