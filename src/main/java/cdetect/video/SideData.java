package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_FRAME_CROPPING;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_CROP_UNALIGNED;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_apply_cropping;

import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;

/** What a container says about how its pictures are shown. */
record SideData(AVPacketSideData entries, int count) {
  Orientation orientation() {
    AVPacketSideData matrix = av_packet_side_data_get(entries, count, AV_PKT_DATA_DISPLAYMATRIX);
    return matrix == null ? Orientation.UPRIGHT : Orientation.of(matrix.data());
  }

  /** Applies the container's crop, which decoders leave to the player. */
  void crop(AVFrame frame) {
    AVPacketSideData crop = av_packet_side_data_get(entries, count, AV_PKT_DATA_FRAME_CROPPING);
    if (crop != null && crop.size() >= 4 * Integer.BYTES) {
      BytePointer margins = crop.data();
      crop(frame, margins.getInt(0), margins.getInt(4), margins.getInt(8), margins.getInt(12));
    }
  }

  /** Narrows a frame without copying it; false, and no change, if the margins do not fit. */
  static boolean crop(AVFrame frame, int top, int bottom, int left, int right) {
    frame.crop_top(top).crop_bottom(bottom).crop_left(left).crop_right(right);
    return av_frame_apply_cropping(frame, AV_FRAME_CROP_UNALIGNED) >= 0;
  }
}
