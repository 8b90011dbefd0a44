package cdetect.places;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.model.Event;
import cdetect.storage.Disk;
import cdetect.testing.Mutations;
import cdetect.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest {
  private static final String TRACK =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <gpx version="1.1" creator="a logger" xmlns="http://www.topografix.com/GPX/1/1">
        <wpt lat="52.0" lon="4.0"><name>Gate</name></wpt>
        <wpt lat="52.1" lon="4.2"><name>Café</name></wpt>
        <trk><trkseg>
          <trkpt lat="52.0" lon="4.0"><time>2027-03-28T01:59:55+01:00</time></trkpt>
          <trkpt lat="52.1" lon="4.2"><time>2027-03-28T03:00:05+02:00</time></trkpt>
        </trkseg></trk>
      </gpx>
      """;

  @TempDir Path temp;

  private Places read(String name, String text) throws IOException {
    return Places.read(Files.writeString(temp.resolve(name), text), Progress.SILENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,name,lat,lon\n0,Gate,52.0,4.0\n0:10,Café,52.1,4.2\n",
        "\uFEFFName;TIME;Lon;Lat\r\nCafé;10,0;4,2;52,1\r\n;;;\r\n Gate ;0;4;52\r\n"
      })
  void aNameHoldsAndCoordinatesAreInterpolated(String csv) throws IOException {
    assertThat(read("a.csv", csv).at(7.5)).isEqualTo(new Event.Place("Gate", 52.075, 4.15));
    assertThat(read("a.csv", csv).at(99)).isEqualTo(new Event.Place("Café", 52.1, 4.2));
  }

  @Test
  void aTrackIsNamedAfterItsNearestWaypointAcrossAChangeOfClocks() throws IOException {
    assertThat(read("a.GPX", TRACK).at(7.5)).isEqualTo(new Event.Place("Café", 52.075, 4.15));
    assertThat(read("a.gpx", TRACK.replace("1/1", "1/0").replace("1.1", "1.0")).at(1).name())
        .isEqualTo("Gate");
    assertThat(read("a.gpx", TRACK).at(99)).isNull();
  }

  @Test
  void whatIsWrongIsNamed() {
    Map.of(
            "time,name\n0,a\nsoon,b\n", "row 3: time 'soon'",
            "time,name,lat,lon\n0,a,91,4\n", "row 2: lat '91'",
            "time,name,lat,lon\n0,a,52,\n", "row 2: lon ''",
            "when,name\n0,a\n", "time and name")
        .forEach((csv, words) ->
            assertThatThrownBy(() -> read("a.csv", csv)).hasMessageContaining(words));
    Map.of(
            TRACK.replaceFirst("<time>.*</time>", ""), "track point 1 has no time",
            TRACK.replace("lat=\"52.1\"", "lat=\"north\""), "north",
            TRACK.replace("<gpx", "<!DOCTYPE gpx><gpx"), "DOCTYPE")
        .forEach((gpx, words) ->
            assertThatThrownBy(() -> read("a.gpx", gpx)).hasMessageContaining(words));
  }

  @Property(seed = "1", tries = 300)
  void aMangledFileIsReadOrExplained(@ForAll long seed) {
    Path folder = Disk.createFolder(Path.of("target/fuzz"));
    Map.of("places.gpx", TRACK, "places.csv", "time,name,lat,lon\n0:10,a,52.1,4.2\n")
        .forEach((name, text) -> {
          Disk.write(folder.resolve(name), Mutations.of(text, seed).getBytes(UTF_8));
          Mutations.assertAcceptedOrExplained(
              () -> Places.read(folder.resolve(name), Progress.SILENT).at(3));
        });
  }
}
