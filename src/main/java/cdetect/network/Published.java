package cdetect.network;

import cdetect.model.Words;
import cdetect.storage.Build;
import cdetect.storage.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Where a network's weights are published: one entry of {@code models/manifest.json}.
 *
 * @param sha256 of the tensors in use, in the graph's order; null if none is pinned
 */
public record Published(String name, String revision, String licence, @Nullable String sha256) {
  public static Published of(Architecture architecture) {
    JsonNode entry =
        Json.MAPPER
            .readTree(Build.resource("/cdetect/network/manifest.json"))
            .path(Words.of(architecture));
    return new Published(
        entry.path("name").asString(),
        entry.path("revision").asString(),
        entry.path("licence").asString(),
        entry.path("sha256").stringValue(null));
  }
}
