package cdetect;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("cdetect");

  private static final List<String> TOP_DOWN =
      List.of(
          "training",
          "cli",
          "batch",
          "jobs",
          "report",
          "api",
          "places",
          "settings",
          "evaluation",
          "history",
          "route",
          "background",
          "events",
          "coverage",
          "network",
          "video",
          "imaging",
          "storage",
          "work",
          "model");

  @Test
  void aPackageImportsOnlyThoseBelowIt() {
    for (int i = 1; i < TOP_DOWN.size(); i++) {
      String[] above =
          TOP_DOWN.subList(0, i).stream()
              .map(name -> "cdetect." + name + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("cdetect." + TOP_DOWN.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .allowEmptyShould(true)
          .check(CLASSES);
    }
  }

  @Test
  void thereAreNoCycles() {
    slices().matching("cdetect.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "picocli..,cli",
    "ai.djl..,network",
    "org.bytedeco..,video",
    "com.samskivert..,report"
  })
  void eachLibraryHasOneOwner(String library, String owner) {
    noClasses()
        .that()
        .resideOutsideOfPackage("cdetect." + owner + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @Test
  void onlyTheHubOpensConnections() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Hub")
        .and()
        .doNotHaveSimpleName("Proxies")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.net\\.(.*Connection|.*Socket.*|http\\..*)")
        .check(CLASSES);
  }

  @Test
  void theFixedCameraNeedsNoNetwork() {
    noClasses()
        .that()
        .resideInAPackage("cdetect.background..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("cdetect.network..")
        .allowEmptyShould(true)
        .check(CLASSES);
  }
}
