package io.rankline.analysis.settings;

import com.google.gson.JsonObject;
import io.rankline.analysis.Traces;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * The legend of one trace, with undo and redo. Each change is saved at once, in the user's
 * configuration folder. Where that fails the change still holds, and {@link #problem} says why. Any
 * thread may use it.
 */
public final class LegendEditor {
  private static final VersionedFile<LegendEdits> FILE =
      new VersionedFile<>("legend", 1, (json, _) -> LegendEdits.from(json.objects("edits")));

  private final Path trace;
  private final Path file;
  private final History<LegendEdits> history;

  /** The edits when the file was last read or written. */
  private LegendEdits saved = LegendEdits.NONE;

  private Optional<String> problem = Optional.empty();

  /** Loads the edits of the trace with this main file from {@link Traces#defaultConfigFolder}. */
  public LegendEditor(Path trace) {
    this(trace, Traces.defaultConfigFolder());
  }

  /** The same with another configuration folder. */
  public LegendEditor(Path trace, Path configFolder) {
    this.trace = realPath(trace);
    UUID name = UUID.nameUUIDFromBytes(this.trace.toString().getBytes(StandardCharsets.UTF_8));
    file = configFolder.resolve("legends").resolve(name + ".json");
    try {
      saved = stored();
    } catch (TraceException fault) {
      note(fault);
    }
    history = new History<>(saved);
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException gone) {
      return path.toAbsolutePath().normalize();
    }
  }

  /** Where the edits are saved. */
  public Path file() {
    return file;
  }

  /** The present edits. */
  public synchronized LegendEdits edits() {
    return history.present();
  }

  /** Why the edits could not be loaded, or the last change saved. Show it to the user. */
  public synchronized Optional<String> problem() {
    return problem;
  }

  /** Makes one step that can be undone, such as {@code edits -> edits.hide(keys, true)}. */
  public synchronized void change(UnaryOperator<LegendEdits> change) {
    step(() -> history.change(change.apply(edits())));
  }

  /** Whether there is a step to undo. */
  public synchronized boolean canUndo() {
    return history.canUndo();
  }

  /** Whether there is a step to redo. */
  public synchronized boolean canRedo() {
    return history.canRedo();
  }

  /** Takes back the last step, if there is one. */
  public synchronized void undo() {
    step(history::undo);
  }

  /** Makes the step again that was last undone, if there is one. */
  public synchronized void redo() {
    step(history::redo);
  }

  /**
   * At the user's wish, renames a file that cannot be read, and saves the present edits in its
   * place.
   *
   * @return the old file's new name
   */
  public synchronized Path setAsideAndSave() throws TraceException {
    Path aside = file;
    for (int i = 1; Files.exists(aside); i++) {
      aside = file.resolveSibling(file.getFileName() + ".old" + i);
    }
    try {
      Files.move(file, aside);
    } catch (IOException fault) {
      throw TraceException.from(file, fault);
    }
    saved = LegendEdits.NONE;
    save();
    return aside;
  }

  private void step(Runnable step) {
    LegendEdits before = edits();
    step.run();
    try {
      if (!edits().equals(before)) {
        save();
      }
    } catch (TraceException fault) {
      note(fault);
    }
  }

  /** Reading first keeps what another workbench has saved since, and spares an unreadable file. */
  private void save() throws TraceException {
    JsonObject json = FILE.begin();
    json.addProperty("trace", trace.toString());
    json.add("edits", stored().follow(saved, edits()).toJson());
    FILE.writeWithFolder(file, json);
    saved = edits();
    problem = Optional.empty();
  }

  private LegendEdits stored() throws TraceException {
    return Files.exists(file) ? FILE.read(file) : LegendEdits.NONE;
  }

  private void note(TraceException fault) {
    problem =
        Optional.of(
            fault.getMessage() + ". It is left as it is, and changes to the legend are not saved.");
  }
}
