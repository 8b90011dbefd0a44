package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes a connection as {@code https_proxy} and its kin say. Java itself reads none of them. */
final class Proxies {
  static {
    // Java refuses by default to give a password for a tunnel, which every HTTPS download is. It
    // reads this once, at the first connection.
    System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  private Proxies() {}

  static HttpURLConnection open(URI address, Map<String, String> environment) throws IOException {
    String scheme = String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
    if (!scheme.matches("https?") || address.getHost() == null) {
      throw new IOException("not a web address");
    }
    Optional<String> variable = firstSet(environment, scheme + "_proxy", "all_proxy");
    if (variable.isEmpty()) {
      return (HttpURLConnection) address.toURL().openConnection();
    }
    if (isExempt(address, firstSet(environment, "no_proxy").map(environment::get).orElse(""))) {
      return (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
    }
    URI proxy = parse(variable.get(), environment.getOrDefault(variable.get(), "").strip());
    InetSocketAddress socket =
        InetSocketAddress.createUnresolved(
            proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort());
    HttpURLConnection connection =
        (HttpURLConnection) address.toURL().openConnection(new Proxy(Proxy.Type.HTTP, socket));
    if (proxy.getRawUserInfo() != null) {
      connection.setAuthenticator(login(proxy.getRawUserInfo()));
    }
    return connection;
  }

  private static Optional<String> firstSet(Map<String, String> environment, String... names) {
    return Arrays.stream(names)
        .flatMap(name -> Stream.of(name, name.toUpperCase(Locale.ROOT)))
        .filter(name -> !environment.getOrDefault(name, "").isBlank())
        .findFirst();
  }

  /** An entry stands for a host and its subdomains, on any port or the one that it names. */
  static boolean isExempt(URI address, String noProxy) {
    String host = "." + address.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
    return Arrays.stream(noProxy.toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .map(entry -> "." + entry.replaceAll("^\\*?\\.|[\\[\\]]", ""))
        .anyMatch(entry ->
            entry.equals(".*")
                || host.endsWith(entry)
                || (host + ":" + port(address)).endsWith(entry));
  }

  static int port(URI address) {
    int usual = "https".equalsIgnoreCase(address.getScheme()) ? 443 : 80;
    return address.getPort() < 0 ? usual : address.getPort();
  }

  private static URI parse(String variable, String value) throws IOException {
    // The value may hold a password, so the message leaves it out.
    String refusal = variable + " is not of the form http://[USER:PASSWORD@]HOST:PORT";
    try {
      URI proxy = new URI(value.contains("://") ? value : "http://" + value);
      if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null) {
        throw new IOException(refusal);
      }
      return proxy;
    } catch (URISyntaxException e) {
      throw new IOException(refusal);
    }
  }

  private static Authenticator login(String userInfo) {
    String[] parts = userInfo.replace("+", "%2B").split(":", 2);
    PasswordAuthentication login =
        new PasswordAuthentication(
            URLDecoder.decode(parts[0], UTF_8),
            URLDecoder.decode(parts.length > 1 ? parts[1] : "", UTF_8).toCharArray());
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return getRequestorType() == RequestorType.PROXY ? login : null;
      }
    };
  }
}
