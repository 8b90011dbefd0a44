package cdetect.network;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import cdetect.storage.Build;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;

/** A TorchScript file of {@code models/}, named by its path there. */
final class Graph implements AutoCloseable {
  private final String name;
  private final NDManager manager;
  private final PtSymbolBlock module;

  Graph(String name, Device device) {
    this.name = name + " on " + device;
    manager = Engine.getEngine("PyTorch").newBaseManager(device);
    try {
      module =
          JniUtils.loadModule(
              (PtNDManager) manager,
              new ByteArrayInputStream(Build.resource("/cdetect/network/" + name + ".pt")),
              true,
              false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return name;
  }

  /** Calls a method. Its arguments and results are freed as soon as {@code reader} returns. */
  <T> T call(String method, Function<NDManager, NDList> arguments, Function<NDList, T> reader) {
    try (NDManager tensors = manager.newSubManager()) {
      NDList inputs = arguments.apply(tensors);
      NDArray selector = tensors.create(0f);
      selector.setName("module_method:" + method); // DJL's way to name a method.
      inputs.add(selector);
      return reader.apply(IValueUtils.forward(module, inputs, false));
    }
  }

  @Override
  public void close() {
    module.close();
    manager.close();
  }
}
