package cdetect.network;

/** Where the networks' weights come from, and how they are run. */
public record Backend(ModelFolder models, Precision precision, Processor processor) {
  /** Returns this backend with {@code auto} replaced by the precision that it means here. */
  public Backend resolved() {
    return new Backend(models, Torch.start().resolve(precision, processor), processor);
  }
}
