package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.testing.StandInHub;
import cdetect.work.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hub's conventions: its token, its offline switch, proxies and waits. */
class HubTest {
  private static byte[] vgg13;
  @TempDir Path folder;
  private StandInHub hub;
  private StandInHub other;
  private final List<String> notes = new ArrayList<>();

  @BeforeAll
  static void generate() throws IOException {
    vgg13 = GeneratedWeights.vgg13();
  }

  @BeforeEach
  void open() throws IOException {
    hub = new StandInHub(vgg13, StandInHub.Manner.PLAIN);
    other = new StandInHub(vgg13, StandInHub.Manner.PLAIN);
  }

  @AfterEach
  void close() {
    hub.close();
    other.close();
  }

  private void fetch(Map<String, String> variables) {
    new ModelFolder(folder, hub.hub(variables))
        .fetch(
            Architecture.VGG13,
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            });
  }

  @Test
  void theTokenGoesToTheHubAlone() {
    hub.answerOnce(302, "Location", "/moved");
    hub.answerOnce(302, "Location", other.hub().endpoint() + "/blob");
    fetch(Map.of("HF_TOKEN", "hf_secret\n"));
    assertThat(hub.received("Authorization")).containsOnly("Bearer hf_secret");
    assertThat(other.received("Authorization")).containsOnlyNulls();
  }

  @Test
  void aBadTokenIsNamedAndNeverShown() {
    hub.answerOnce(401, "WWW-Authenticate", "Bearer");
    for (String token : List.of("hf_secret", "hf_secret\nmore")) {
      assertThatThrownBy(() -> fetch(Map.of("HF_TOKEN", token)))
          .hasMessageContaining("HF_TOKEN")
          .hasMessageNotContaining("secret");
    }
    assertThat(hub.hub(Map.of("HF_TOKEN", "hf_secret")).toString()).doesNotContain("secret");
  }

  @Test
  void offlineReadsWhatIsThereAndAsksForNothing() {
    assertThatThrownBy(() -> fetch(Map.of("HF_HUB_OFFLINE", "True")))
        .hasMessageContaining("HF_HUB_OFFLINE");
    assertThat(hub.requests()).isZero();
    fetch(Map.of("HF_HUB_OFFLINE", "0"));
    int requests = hub.requests();
    fetch(Map.of("HF_HUB_OFFLINE", "1"));
    assertThat(hub.requests()).isPositive().isEqualTo(requests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http_proxy", "HTTP_PROXY", "ALL_PROXY"})
  void aProxyCarriesTheDownload(String variable) {
    fetch(Map.of(variable, other.hub().endpoint()));
    assertThat(other.received("Host"))
        .containsOnly(URI.create(hub.hub().endpoint()).getAuthority());
    assertThat(hub.requests()).isZero();
  }

  @Test
  void anExemptHostIsReachedDirectly() {
    fetch(Map.of("http_proxy", other.hub().endpoint(), "NO_PROXY", "a.test, localhost"));
    assertThat(other.requests()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "*,true",
    "hub.test,true",
    ".hub.test,true",
    "*.hub.test,true",
    "CDN.hub.test:443,true",
    "hub.test:80,false",
    "ub.test,false",
    "'',false"
  })
  void noProxyNamesHostsAndDomains(String noProxy, boolean exempt) {
    assertThat(Proxies.isExempt(URI.create("https://cdn.hub.test/a"), noProxy)).isEqualTo(exempt);
  }

  @Test
  void aTunnelGetsItsPasswordAndNotTheToken() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      FutureTask<List<String>> second =
          new FutureTask<>(() -> {
            refuse(proxy, "407 Login\r\nProxy-Authenticate: Basic realm=\"proxy\"");
            return refuse(proxy, "403 Forbidden");
          });
      Thread.ofVirtual().start(second);
      String host = URI.create(hub.hub().endpoint()).getAuthority();
      Hub behind =
          new Hub(
              Map.of(
                  "HF_ENDPOINT", "https://" + host,
                  "HF_TOKEN", "hf_secret",
                  "HTTPS_PROXY", "me:p%40ss+@localhost:" + proxy.getLocalPort()));
      assertThatThrownBy(() -> behind.download(Architecture.VGG13, Progress.SILENT))
          .hasMessageContaining("403 Forbidden");
      assertThat(second.get(10, TimeUnit.SECONDS))
          .contains(
              "CONNECT " + host + " HTTP/1.1",
              "Proxy-authorization: Basic "
                  + Base64.getEncoder().encodeToString("me:p@ss+".getBytes(UTF_8)))
          .noneMatch(line -> line.contains("hf_secret"));
    }
  }

  private static List<String> refuse(ServerSocket proxy, String status) throws IOException {
    try (Socket client = proxy.accept()) {
      List<String> request =
          new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      client
          .getOutputStream()
          .write(("HTTP/1.1 " + status + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
      return request;
    }
  }

  @Test
  void aProxyOfAnotherKindIsRefusedWithoutItsPassword() {
    assertThatThrownBy(() ->
            fetch(
                Map.of(
                    "all_proxy", other.hub().endpoint().replace("http://", "socks5://me:secret@"))))
        .hasMessageContaining("all_proxy is not of the form")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({"Retry-After,2", "RateLimit,\"resolvers\";r=0;t=2"})
  void waitsForAsLongAsItIsAsked(String header, String value) {
    hub.answerOnce(429, header, value);
    long start = System.nanoTime();
    fetch(Map.of());
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(2));
    assertThat(notes).containsExactly("the server answered 429; trying again in 2 s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3600", "Fri, 01 Jan 2100 00:00:00 GMT"})
  void aVeryLongWaitIsLeftToTheUser(String retryAfter) {
    hub.answerOnce(429, "Retry-After", retryAfter);
    assertThatThrownBy(() -> fetch(Map.of())).hasMessageContaining("429 and asks for a wait of");
    assertThat(hub.requests()).isOne();
  }
}
