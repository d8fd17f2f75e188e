package io.rankline.tmf.ui.details;

import io.rankline.model.RemotePath;
import io.rankline.model.SourceLocation;
import io.rankline.tmf.ui.common.Dialogs;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** Finds the traced program's files, and shows them. */
final class SourceFiles {
  /** A trace's folder usually lies in that of the run, beside or below the sources. */
  private static final int FOLDERS_UP = 3;

  private SourceFiles() {}

  /**
   * The file where it was recorded, or else near the trace: under as much of the end of its path as
   * exists there, since traces are mostly read on another machine. A remote trace has no folder
   * here to look in.
   */
  static Optional<Path> find(SourceLocation source, Path traceFile) {
    Path recorded;
    try {
      recorded = Path.of(source.file()).normalize();
    } catch (InvalidPathException foreign) {
      return Optional.empty();
    }
    List<Path> places = new ArrayList<>(recorded.isAbsolute() ? List.of(recorded) : List.of());
    Path traceFolder =
        traceFile instanceof RemotePath ? null : traceFile.toAbsolutePath().getParent();
    for (int skipped = 0; skipped < recorded.getNameCount(); skipped++) {
      Path folder = traceFolder;
      for (int up = 0; up < FOLDERS_UP && folder != null; up++, folder = folder.getParent()) {
        places.add(folder.resolve(recorded.subpath(skipped, recorded.getNameCount())));
      }
    }
    return places.stream().filter(Files::isRegularFile).findFirst();
  }

  /** Always as text: the system's own program for a file that a trace names might run it. */
  static void open(Path file, int line) {
    IWorkbenchPage page = PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage();
    try {
      IEditorPart part = IDE.openEditor(page, file.toUri(), EditorsUI.DEFAULT_TEXT_EDITOR_ID, true);
      if (part instanceof ITextEditor editor && line > 0) {
        IDocument text = editor.getDocumentProvider().getDocument(editor.getEditorInput());
        IRegion place = text.getLineInformation(Math.min(line, text.getNumberOfLines()) - 1);
        editor.selectAndReveal(place.getOffset(), place.getLength());
      }
    } catch (PartInitException | BadLocationException fault) {
      Dialogs.error("Cannot open " + file, fault);
    }
  }
}
