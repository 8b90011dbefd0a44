package cdetect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;

/** Holds files to the schemas in the docs. */
public final class Schemas {
  private Schemas() {}

  public static void assertValid(String schema, Path file) {
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Cli.json(Path.of("docs/schemas", schema + ".schema.json")))
                .validate(Cli.json(file)))
        .as(file.toString())
        .isEmpty();
  }
}
