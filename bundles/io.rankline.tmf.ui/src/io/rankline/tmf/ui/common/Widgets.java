package io.rankline.tmf.ui.common;

import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;

/** Small jobs that bars and dialogs have in common. */
public final class Widgets {
  private Widgets() {}

  /** Shows a control that has {@code GridData}, or hides it and gives its room to the others. */
  public static void setShown(Control control, boolean shown) {
    ((GridData) control.getLayoutData()).exclude = !shown;
    control.setVisible(shown);
    control.requestLayout();
  }

  /**
   * Sets the number of lines of a virtual table. GTK takes minutes to remove 100,000 one by one.
   */
  public static void setLineCount(Table table, int count) {
    if (table.getItemCount() - count > 1000) {
      table.removeAll();
    }
    table.setItemCount(count);
  }

  /** A button that runs something. */
  public static Button button(Composite parent, String text, Runnable run) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(text);
    button.addListener(SWT.Selection, _ -> run.run());
    return button;
  }

  /** A label that wraps if it is given a width. */
  public static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.WRAP);
    label.setText(text);
    return label;
  }

  /** Brings a view to the front of the active window. */
  public static Optional<IViewPart> showView(String id) {
    try {
      return Optional.of(
          PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage().showView(id));
    } catch (PartInitException fault) {
      Dialogs.error("Cannot show the view", fault);
      return Optional.empty();
    }
  }
}
