package io.rankline.tmf.ui.common;

import io.rankline.analysis.settings.Replacement;
import io.rankline.model.TraceException;
import io.rankline.render.Csv;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Control;

/** Saves what a view shows, as a picture or as CSV. */
final class Exports {
  private Exports() {}

  static void addTo(ActiveTraceView view) {
    IAction picture = Actions.of("Export as Picture...", () -> picture(view));
    IMenuManager menu = view.getViewSite().getActionBars().getMenuManager();
    menu.add(picture);
    menu.add(Actions.of("Export as CSV...", () -> csv(view)));
  }

  private static void picture(ActiveTraceView view) {
    if (hasContent(view)) {
      ask(view, "Export as Picture", ".png").ifPresent(file -> writePicture(view, file));
    }
  }

  private static void writePicture(ActiveTraceView view, Path file) {
    Control content = view.content();
    Image image = new Image(content.getDisplay(), content.getSize().x, content.getSize().y);
    GC gc = new GC(image);
    content.print(gc);
    gc.dispose();
    view.update();
    ImageLoader loader = new ImageLoader();
    loader.data = new ImageData[] {image.getImageData()};
    image.dispose();
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    loader.save(png, SWT.IMAGE_PNG);
    save(file, draft -> Files.write(draft, png.toByteArray()));
  }

  private static void csv(ActiveTraceView view) {
    if (hasContent(view)) {
      // Taken first, since the view may lose its answer while the dialog is open.
      Supplier<Sheet> sheet = view.sheet();
      ask(view, "Export as CSV", ".csv").ifPresent(file -> scheduleCsv(sheet, file));
    }
  }

  private static void scheduleCsv(Supplier<Sheet> sheet, Path file) {
    ICoreRunnable work =
        monitor -> {
          try {
            writeCsv(sheet.get(), file, SubMonitor.convert(monitor));
          } catch (NothingToShow | UncheckedIOException noAnswer) {
            Dialogs.error("Cannot export", noAnswer);
          }
        };
    Job.create("Exporting " + file, work).schedule();
  }

  private static void writeCsv(Sheet sheet, Path file, SubMonitor monitor) {
    save(
        file,
        draft -> {
          try (Writer out = Files.newBufferedWriter(draft)) {
            Csv.write(sheet.columns(), sheet.rows(), out);
            monitor.checkCanceled(); // before the draft replaces the file
          } catch (UncheckedIOException fault) {
            throw Objects.requireNonNull(fault.getCause());
          }
        });
  }

  /** If there is none, it tells the user why. */
  private static boolean hasContent(ActiveTraceView view) {
    Optional<String> why = view.explanation();
    why.ifPresent(
        words -> MessageDialog.openInformation(Dialogs.shell(), "Nothing to export", words));
    return why.isEmpty();
  }

  private static Optional<Path> ask(ActiveTraceView view, String title, String ending) {
    String name = view.getPartName().toLowerCase(Locale.ROOT).replace(' ', '-');
    return Dialogs.save(title, name, ending);
  }

  private static void save(Path file, Replacement content) {
    try {
      Replacement.replace(file, content);
    } catch (TraceException fault) {
      Dialogs.error("Cannot export", fault);
    }
  }
}
