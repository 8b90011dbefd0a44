package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cdetect.testing.Cli;
import cdetect.testing.Programs;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens real results in Chromium. Screenshots go to {@code target/screenshots}. */
class ReviewPageTest {
  private static final String MARKUP = "=<img src=x onerror=alert(1)> & \"#'";

  @TempDir static Path temp;
  private static Playwright playwright;
  private static Browser browser;

  @BeforeAll
  static void runAndLaunch() throws IOException {
    Optional<Path> chromium = Programs.find("chromium").or(() -> Programs.find("google-chrome"));
    assumeTrue(chromium.isPresent(), "needs Chromium");
    Path target = Files.copy(Path.of("sample-data/target.mp4"), temp.resolve(MARKUP + ".mp4"));
    Cli.run(
            "run",
            "--ref",
            "sample-data/ref.mp4",
            "--target",
            target,
            "--truth",
            "sample-data/target.truth.json",
            "--start",
            "2",
            "--end",
            "4",
            "--write-video",
            "--no-cache",
            "--out",
            temp.resolve("route"))
        .expect(0);
    PathUtils.copyDirectory(temp.resolve("route"), temp.resolve(MARKUP));
    Files.copy(Path.of("sample-data/hall/input.mp4"), temp.resolve("hall.mp4"));
    Files.writeString(temp.resolve("early.toml"), "end = 5");
    Files.writeString(
        temp.resolve("jobs.csv"),
        "name,target,mode,config\nquiet,hall.mp4,background,early.toml\ngone,gone.mp4,background\n"
            + MARKUP
            + ",hall.mp4,background\n");
    Cli.run("batch", temp.resolve("jobs.csv"), "--write-video", "--out", temp.resolve("batch"))
        .expect(3);
    playwright = Playwright.create();
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium.get())
                    .setArgs(
                        List.of(
                            "--disable-quic",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
  }

  @AfterAll
  static void close() {
    if (playwright != null) {
      playwright.close();
    }
  }

  private static Page open(String file, int width, ColorScheme scheme) {
    Page page =
        browser.newPage(
            new Browser.NewPageOptions().setViewportSize(width, 900).setColorScheme(scheme));
    page.navigate(temp.resolve(file).toUri().toString());
    return page;
  }

  @ParameterizedTest
  @CsvSource({
    "route/report.html,1200,LIGHT",
    "route/report.html,360,DARK",
    "batch/index.html,360,LIGHT"
  })
  void aPageFitsItsScreenAndShowsNamesAsText(String file, int width, ColorScheme scheme) {
    Page page = open(file, width, scheme);
    page.screenshot(
        new Page.ScreenshotOptions()
            .setFullPage(true)
            .setPath(Path.of("target/screenshots", file.replace('/', '-') + width + ".png")));
    assertThat(page.innerText("body")).contains(MARKUP);
    assertThat(page.locator("img[src=x]").count()).isZero();
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(width);
    assertThat(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        .isEqualTo(scheme == ColorScheme.DARK ? "rgb(17, 20, 26)" : "rgb(245, 246, 248)");
  }

  @Test
  void aCardWorksByKeyboard() {
    Page page = open("route/report.html", 1200, ColorScheme.LIGHT);
    assertThat(page.innerText("body"))
        .contains(
            "1 change", "Alignment", "ROC curve", "Missed", "The patrol did not pass this part");
    page.focus(".lane a");
    Stream.of("Enter", "Tab", "Tab", "Tab", "Tab", "End", "Tab", "Space")
        .forEach(page.keyboard()::press);
    assertThat(page.getAttribute("#event-1 .view", "style")).contains("100%");
    assertThat(page.isVisible("#event-1 .heat")).isTrue();
    assertThat(
            page.evaluate(
                "Promise.all([...document.querySelectorAll('#event-1 img')].map(i => i.decode())).then(all => all.length)"))
        .isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"1200,false", "360,true"})
  void aMarkSurvivesAReloadAndGivesACommandThatAShellReads(int width, boolean byTouch)
      throws Exception {
    Page page = open(MARKUP + "/report.html", width, ColorScheme.LIGHT);
    assertThat(page.locator("#event-1 .view").boundingBox().y)
        .as("on the first screen")
        .isLessThan(500);
    if (byTouch) {
      page.click("[data-mark=place]");
    } else {
      page.keyboard().press("p");
    }
    page.reload();
    page.fill("#to", "it's $(here)");
    page.screenshot(
        new Page.ScreenshotOptions()
            .setPath(Path.of("target/screenshots", "marked" + width + ".png")));
    String script = "cdetect() { printf '%s\\n' \"$@\"; }; " + page.innerText("#command");
    assertThat(new ProcessBuilder("sh", "-c", script).start().inputReader(UTF_8).lines())
        .containsExactly(
            "accept", temp.resolve(MARKUP).toString(), "1", "--to", "it's $(here)", "--any-change");
  }

  @Test
  void theSliderAndThePictureAgreeAfterBackAndTheVideoJumpsToAChange() {
    Page page = open("route/report.html", 1200, ColorScheme.LIGHT);
    page.locator("#event-1 [type=range]").fill("100");
    page.navigate(temp.resolve("batch/index.html").toUri().toString());
    page.goBack();
    page.waitForFunction(
        "document.querySelector('#event-1 .view').style.getPropertyValue('--split') === document.querySelector('#event-1 [type=range]').value + '%'");
    page.click("#event-1 [data-play]");
    assertThat(page.evaluate("document.querySelector('video').paused")).isEqualTo(false);
  }

  @Test
  void aRegionThatIsDrawnBecomesAnOption() {
    Page page = open("route/report.html", 1200, ColorScheme.LIGHT);
    page.click("text=Draw regions");
    page.check("[value=only]");
    page.locator("#drawing").scrollIntoViewIfNeeded();
    BoundingBox picture = page.locator("#drawing").boundingBox();
    page.mouse().move(picture.x + picture.width / 2, picture.y + picture.height / 2);
    page.mouse().down();
    page.mouse().move(picture.x + picture.width / 4, picture.y - 5);
    page.mouse().up();
    assertThat(page.innerText("#regions")).isEqualTo("--only 320,0,320,360");
  }

  @Test
  void theIndexLeadsWithWhatNeedsAttention() {
    Page page = open("batch/index.html", 1200, ColorScheme.LIGHT);
    assertThat(page.locator("td.state").allInnerTexts())
        .containsExactly("changed", "failed", "clear");
    page.click("td a");
    assertThat(page.innerText("h1")).isEqualTo("1 incident, 1 change");
    page.click("#index");
    assertThat(page.url()).endsWith("batch/index.html");
  }

  @Test
  void theVideoPlays() {
    assertThat(
            open("route/review.mp4", 1200, ColorScheme.LIGHT)
                .evaluate(
                    "async () => { const v = document.querySelector('video'); v.muted = true; await v.play(); return v.videoWidth + ' ' + Math.round(v.duration); }"))
        .isEqualTo("1280 2");
  }

  @Test
  void noCellOfTheEventsIsAFormula() throws IOException {
    assertThat(Files.readAllLines(temp.resolve("route/events.csv")))
        .hasSize(2)
        .last()
        .asString()
        .contains(",\"'=<img");
  }
}
