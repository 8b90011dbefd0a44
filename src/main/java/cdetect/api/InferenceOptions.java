package cdetect.api;

import cdetect.network.Backend;
import cdetect.network.ModelFolder;
import cdetect.network.Processor;
import cdetect.settings.Setting;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the networks are run. With null for {@code models}, weights are downloaded to the cache. */
public record InferenceOptions(
    @Setting("The networks' arithmetic; auto is the fastest that runs here.") Precision precision,
    @Setting("What runs the networks.") Device device,
    @Setting(label = "DIR", value = "Read weights from this folder, and open no connection.")
        @Nullable Path models,
    @Setting("Neither read nor keep anything derived from the videos.") boolean noCache) {
  public static final InferenceOptions DEFAULTS =
      new InferenceOptions(Precision.AUTO, Device.CPU, null, false);
  public static final InferenceOptions PAPER =
      new InferenceOptions(Precision.FLOAT32, Device.CPU, null, false);

  /** The arithmetic that the networks compute in. */
  public enum Precision {
    AUTO,
    FLOAT32,
    BFLOAT16,
    INT8
  }

  /** What runs the networks. */
  public enum Device {
    CPU,
    CUDA
  }

  Backend backend() {
    return new Backend(
        models == null ? ModelFolder.cache() : new ModelFolder(models, null),
        cdetect.network.Precision.valueOf(precision.name()),
        Processor.valueOf(device.name()));
  }
}
