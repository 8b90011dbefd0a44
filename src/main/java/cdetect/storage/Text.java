package cdetect.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.model.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Text files as users save them. */
public final class Text {
  private Text() {}

  /** Reads UTF-8, or what a byte order mark announces. */
  public static String read(Path file) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      return charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
  }
}
