package cdetect.network;

import cdetect.model.Words;
import cdetect.storage.Build;
import cdetect.storage.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Where a network's weights are published: one entry of {@code models/manifest.json}.
 *
 * @param sha256 of the tensors in use, in the graph's order; null if none is pinned
 */
public record Published(String name, String revision, String licence, @Nullable String sha256) {
  public static Published of(Architecture architecture) {
    try {
      JsonNode entry =
          Json.MAPPER
              .readTree(Build.resource("/cdetect/network/manifest.json"))
              .path(Words.of(architecture));
      return new Published(
          entry.path("name").asText(),
          entry.path("revision").asText(),
          entry.path("licence").asText(),
          entry.path("sha256").textValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
