package cdetect.video;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cdetect.model.Resolution;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes a HEIF grid of two by two AV1 tiles, which the ffmpeg program cannot. */
final class TiledAvif {
  private static final short GRID = 5;

  private TiledAvif() {}

  /** The tiles are items 1 to 4. {@code turns} are quarter turns anticlockwise, to show it. */
  static byte[] of(List<byte[]> tiles, Resolution tile, Resolution whole, int turns) {
    List<byte[]> items = new ArrayList<>(tiles);
    items.add(join(0x0101, (short) whole.width(), (short) whole.height()));
    byte[] type = box("ftyp", "avif", 0, "avifmif1miaf");
    byte[] places = {};
    byte[] kinds = {};
    byte[] links = {};
    int offset = type.length + 8;
    for (short id = 1; id <= GRID; id++) {
      int length = items.get(id - 1).length;
      places = join(places, id, (short) 0, (short) 1, offset, length);
      kinds = join(kinds, box("infe", 2 << 24, id, (short) 0, id == GRID ? "grid\0" : "av01\0"));
      links = join(links, id, id == GRID ? new byte[] {2, 2, 3} : new byte[] {1, 1});
      offset += length;
    }
    byte[] properties =
        box(
            "ipco",
            box("ispe", 0, tile.width(), tile.height()),
            box("ispe", 0, whole.width(), whole.height()),
            box("irot", (Object) new byte[] {(byte) turns}));
    return join(
        type,
        box("mdat", items.toArray()),
        box(
            "meta",
            0,
            box("hdlr", 0, 0, "pict", new byte[13]),
            box("pitm", 0, GRID),
            box("iloc", 0, (short) 0x4400, GRID, places),
            box("iinf", 0, GRID, kinds),
            box("iref", 0, box("dimg", GRID, (short) 4, 0x0001_0002, 0x0003_0004)),
            box("iprp", properties, box("ipma", 0, (int) GRID, links))));
  }

  private static byte[] box(String type, Object... fields) {
    byte[] body = join(fields);
    return join(body.length + 8, type, body);
  }

  private static byte[] join(Object... fields) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object field : fields) {
      out.writeBytes(
          switch (field) {
            case Integer number -> ByteBuffer.allocate(4).putInt(number).array();
            case Short number -> ByteBuffer.allocate(2).putShort(number).array();
            case String text -> text.getBytes(US_ASCII);
            default -> (byte[]) field;
          });
    }
    return out.toByteArray();
  }
}
