package cdetect.network;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDList;
import ai.djl.pytorch.jni.JniUtils;
import cdetect.model.Failure;
import cdetect.model.Words;
import org.jspecify.annotations.Nullable;

/** Starts the PyTorch engine, offline, and finds out what this machine can run. */
final class Torch {
  private static @Nullable Torch started;

  private final boolean hasOneDnn;
  private final boolean hasBfloat16;

  private Torch() {
    boolean oneDnn = false;
    boolean bfloat16 = false;
    if (System.getProperty("os.arch")
        .matches("amd64|x86_64")) { // The fused graphs are made for these.
      try (Graph probe = new Graph("graphs/probe", Device.cpu())) {
        bfloat16 =
            probe.call(
                "forward",
                tensors -> new NDList(tensors.create(new float[] {1})),
                answer -> answer.head().getFloat(0) == 1);
        oneDnn = true;
      } catch (EngineException e) {
        // This build of PyTorch has no oneDNN, so the plain graphs serve.
      }
    }
    hasOneDnn = oneDnn;
    hasBfloat16 = bfloat16;
  }

  static synchronized Torch start() {
    if (started == null) {
      // Without these, DJL calls the EC2 metadata address and may download libraries.
      System.setProperty("OPT_OUT_TRACKING", "true");
      System.setProperty("ai.djl.offline", "true");
      System.setProperty("ai.djl.pytorch.num_interop_threads", "1");
      LibTorch.load();
      started = new Torch();
    }
    return started;
  }

  /** Both settings hold for the calling thread only. */
  static void configureThread(int threads) {
    JniUtils.setGraphExecutorOptimize(false);
    JniUtils.setNumThreads(threads);
  }

  Device device(Processor processor) {
    if (processor == Processor.CUDA
        && (!LibTorch.hasCuda() || Engine.getEngine("PyTorch").getGpuCount() == 0)) {
      throw Failure.machine(
          "--device cuda: no NVIDIA GPU was found, or no PyTorch for CUDA is in PYTORCH_LIBRARY_PATH (see docs/installing.md)");
    }
    return processor == Processor.CUDA ? Device.gpu() : Device.cpu();
  }

  /**
   * Turns {@code auto} into the fastest precision that runs here, and refuses one that does not.
   */
  Precision resolve(Precision wanted, Processor processor) {
    boolean fused = isFused(processor);
    if (wanted == Precision.AUTO) {
      return fused ? Precision.INT8 : Precision.FLOAT32;
    }
    if (wanted != Precision.FLOAT32 && (!fused || (wanted == Precision.BFLOAT16 && !hasBfloat16))) {
      throw Failure.machine(
          "this processor cannot run --precision " + Words.of(wanted) + "; use --precision auto");
    }
    return wanted;
  }

  String graph(Architecture architecture, Precision precision, Processor processor) {
    String family = architecture == Architecture.DINOV2 ? "graphs/dino-" : "graphs/vgg-";
    if (!isFused(processor)) {
      return family + "plain";
    }
    if (architecture == Architecture.DINOV2 && precision == Precision.INT8) {
      return family + "int8-" + (hasBfloat16 ? "bfloat16" : "float32");
    }
    return family + Words.of(precision);
  }

  private boolean isFused(Processor processor) {
    return hasOneDnn && processor == Processor.CPU;
  }
}
