package cdetect.network;

import cdetect.work.Progress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads each network once, for all the runs of a process. */
public final class Networks implements AutoCloseable {
  /** A map for each architecture, so that loading one never waits for another. */
  private final Map<Architecture, Map<Backend, TorchNetwork>> loaded = new ConcurrentHashMap<>();

  private final int threadsPerCall;
  private final Map<String, Head> heads = new ConcurrentHashMap<>();

  public Networks(int threadsPerCall) {
    this.threadsPerCall = threadsPerCall;
  }

  /** Returns the head, which lives until this is closed. */
  public Head head() {
    return head("head");
  }

  /** Returns the cheaper head that screens pairs for the other. It lives as long. */
  public Head screeningHead() {
    return head("screening");
  }

  private Head head(String name) {
    return heads.computeIfAbsent(name, _ -> new Head(name, threadsPerCall));
  }

  /** Returns a network, downloading its weights first if need be. It lives until this is closed. */
  public Network get(Architecture architecture, Backend wanted, Progress progress) {
    Backend backend = wanted.resolved();
    return loaded
        .computeIfAbsent(architecture, _ -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            backend,
            _ -> {
              Torch torch = Torch.start();
              Graph graph =
                  new Graph(
                      torch.graph(architecture, backend.precision(), backend.processor()),
                      torch.device(backend.processor()));
              try {
                return new TorchNetwork(
                    graph,
                    architecture,
                    backend.models().load(architecture, progress),
                    threadsPerCall);
              } catch (RuntimeException e) {
                graph.close();
                throw e;
              }
            });
  }

  @Override
  public void close() {
    heads.values().forEach(Head::close);
    loaded.values().forEach(networks -> networks.values().forEach(TorchNetwork::close));
  }
}
