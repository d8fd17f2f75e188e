package io.rankline.tmf.ui.common;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ResourceLocator;

/** Makes the entries of menus and toolbars. */
public final class Actions {
  private Actions() {}

  /** An entry that runs something. */
  public static IAction of(String text, Runnable run) {
    return new Action(label(text)) {
      @Override
      public void run() {
        run.run();
      }
    };
  }

  /** The same with a picture from this plug-in's icons, such as "timeline". */
  public static IAction of(String text, String icon, Runnable run) {
    IAction action = of(text, run);
    action.setImageDescriptor(icon(icon));
    return action;
  }

  /** Keeps an entry's text whole. Without a tab, JFace takes all after the last "@" for a key. */
  public static String label(String text) {
    return text.contains("@") && !text.contains("\t") ? text + "@" : text;
  }

  /** One of this plug-in's icons. */
  public static ImageDescriptor icon(String name) {
    return ResourceLocator.imageDescriptorFromBundle(Actions.class, "icons/" + name + ".png")
        .orElseThrow();
  }
}
