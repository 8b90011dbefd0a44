package cdetect.video;

import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.AV_STREAM_GROUP_PARAMS_TILE_GRID;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_clone;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_copy;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_copy_props;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_remove_side_data;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import cdetect.model.Failure;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avformat.AVStreamGroup;
import org.bytedeco.ffmpeg.avformat.AVStreamGroupTileGrid;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** A HEIC or AVIF picture that is stored as tiles, each of which FFmpeg gives as a stream. */
final class TileGrid {
  private final Path file;
  private final AVStreamGroup group;
  private final AVStreamGroupTileGrid grid;

  private TileGrid(Path file, AVStreamGroup group) {
    this.file = file;
    this.group = group;
    this.grid = group.params_tile_grid();
    Video.checkSize(file, grid.width(), grid.height());
    if (Math.max(grid.coded_width(), grid.coded_height()) > 2 * Video.MAX_SIDE) {
      throw unreadable();
    }
  }

  /** The file's primary picture, if that is tiled. Other grids are depth and gain maps. */
  static @Nullable TileGrid primary(Path file, AVFormatContext format) {
    return IntStream.range(0, format.nb_stream_groups())
        .mapToObj(format::stream_groups)
        .filter(group ->
            group.type() == AV_STREAM_GROUP_PARAMS_TILE_GRID
                && group.nb_streams() > 0
                && (group.disposition() & AV_DISPOSITION_DEFAULT) != 0)
        .findFirst()
        .map(group -> new TileGrid(file, group))
        .orElse(null);
  }

  AVStream firstStream() {
    return group.streams(0);
  }

  SideData sideData() {
    return new SideData(grid.coded_side_data(), grid.nb_coded_side_data());
  }

  /** Decodes every tile into the picture. {@code reader} fills the packet with the file's next. */
  void assemble(AVFrame picture, AVPacket packet, Predicate<AVPacket> reader) {
    av_frame_unref(picture);
    long filled = 0;
    AVFrame tile = av_frame_alloc();
    try {
      while (reader.test(packet)) {
        for (int i = 0; i < grid.nb_tiles(); i++) {
          AVStream stream = group.streams(grid.offsets_idx(i));
          if (stream.index() == packet.stream_index()) {
            decode(stream, packet, tile);
            paste(tile, grid.offsets_horizontal(i), grid.offsets_vertical(i), picture);
            filled += (long) tile.width() * tile.height();
          }
        }
      }
    } finally {
      av_frame_free(tile);
    }
    int top = grid.vertical_offset();
    int left = grid.horizontal_offset();
    int bottom = grid.coded_height() - top - grid.height();
    int right = grid.coded_width() - left - grid.width();
    if (filled != (long) grid.coded_width() * grid.coded_height()
        || !SideData.crop(picture, top, bottom, left, right)) {
      throw unreadable();
    }
  }

  private void decode(AVStream stream, AVPacket packet, AVFrame tile) {
    try (Codec codec = new Codec(file, stream)) {
      codec.send(packet);
      codec.send(null);
      if (!codec.receive(tile) || codec.takeFailure() || Codec.isFlagged(tile)) {
        throw unreadable();
      }
    }
  }

  private void paste(AVFrame tile, int left, int top, AVFrame picture) {
    if (picture.width() == 0) {
      picture.width(grid.coded_width()).height(grid.coded_height()).format(tile.format());
      if (av_frame_get_buffer(picture, 64) < 0 || av_frame_copy_props(picture, tile) < 0) {
        throw new OutOfMemoryError("no room for a frame");
      }
      av_frame_remove_side_data(picture, AV_FRAME_DATA_DISPLAYMATRIX); // The grid has its own.
    }
    AVFrame place = av_frame_clone(picture);
    boolean fits = SideData.crop(place, top, 0, left, 0) && av_frame_copy(place, tile) >= 0;
    av_frame_free(place);
    if (!fits) {
      throw unreadable();
    }
  }

  private Failure unreadable() {
    return Failure.input(file, "a tile of the picture is damaged, missing or out of place");
  }
}
