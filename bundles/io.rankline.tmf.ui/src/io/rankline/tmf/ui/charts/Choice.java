package io.rankline.tmf.ui.charts;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IViewSite;
import org.jspecify.annotations.Nullable;

/**
 * One of a few options, in a view's toolbar.
 *
 * @param <T> the options
 */
public final class Choice<T> {
  private final IToolBarManager toolbar;
  private final Runnable changed;
  private final Map<T, IAction> buttons = new HashMap<>();
  private @Nullable IAction dropDown;
  private Map<T, String> options;
  private T chosen;

  private Choice(IViewSite site, Map<T, String> options, Runnable changed) {
    toolbar = site.getActionBars().getToolBarManager();
    this.options = options;
    this.changed = changed;
    chosen = options.keySet().iterator().next();
  }

  /** A button for each constant of an enum. The first is chosen. */
  public static <T extends Enum<T>> Choice<T> buttons(
      IViewSite site, Class<T> type, Function<T, String> label, Runnable changed) {
    Choice<T> choice = new Choice<>(site, labelled(type, label), changed);
    choice.options.forEach(
        (option, text) -> {
          IAction button = choice.action(option, text);
          choice.buttons.put(option, button);
          choice.toolbar.add(button);
        });
    choice.toolbar.add(new Separator());
    return choice;
  }

  /** A menu of the constants of an enum. The first is chosen. */
  public static <T extends Enum<T>> Choice<T> menu(
      IViewSite site, String tip, Class<T> type, Function<T, String> label, Runnable changed) {
    return menu(site, tip, labelled(type, label), changed);
  }

  /** A menu of options with their labels, under a button that names the chosen one. */
  public static <T> Choice<T> menu(
      IViewSite site, String tip, Map<T, String> options, Runnable changed) {
    Choice<T> choice = new Choice<>(site, options, changed);
    MenuManager menu = new MenuManager();
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(
        any -> choice.options.forEach((option, text) -> menu.add(choice.action(option, text))));
    IAction button =
        new Action() {
          @Override
          public void runWithEvent(Event event) {
            ToolItem item = (ToolItem) event.widget;
            Rectangle box = item.getBounds();
            Menu popUp = menu.createContextMenu(item.getParent());
            popUp.setLocation(item.getParent().toDisplay(box.x, box.y + box.height));
            popUp.setVisible(true);
          }
        };
    button.setToolTipText(tip);
    choice.dropDown = button;
    choice.toolbar.add(button);
    choice.label();
    return choice;
  }

  private static <T extends Enum<T>> Map<T, String> labelled(
      Class<T> type, Function<T, String> label) {
    Map<T, String> options = new EnumMap<>(type);
    EnumSet.allOf(type).forEach(option -> options.put(option, label.apply(option)));
    return options;
  }

  /** The chosen option. */
  public T get() {
    return chosen;
  }

  /** Chooses an option, as the user would. */
  public void set(T option) {
    chosen = option;
    label();
    changed.run();
  }

  /** Gives a menu other options, of which there must be one. The choice stays if it can. */
  public void offer(Map<T, String> others) {
    options = others;
    chosen = others.containsKey(chosen) ? chosen : others.keySet().iterator().next();
    label();
  }

  /** Greys a menu out while it makes no difference. */
  public void setEnabled(boolean enabled) {
    Objects.requireNonNull(dropDown).setEnabled(enabled);
  }

  private IAction action(T option, String text) {
    IAction action =
        new Action(escaped(text), IAction.AS_RADIO_BUTTON) {
          @Override
          public void run() {
            if (isChecked()) {
              set(option);
            }
          }
        };
    action.setChecked(option.equals(chosen));
    return action;
  }

  private void label() {
    buttons.forEach((option, button) -> button.setChecked(option.equals(chosen)));
    String text = escaped(Objects.requireNonNull(options.get(chosen)) + " ▾");
    if (dropDown != null && !text.equals(dropDown.getText())) {
      dropDown.setText(text);
      toolbar.update(true);
      if (toolbar instanceof ToolBarManager manager && manager.getControl() != null) {
        manager.getControl().requestLayout();
      }
    }
  }

  /** JFace takes what follows the last tab, or else the last "@", for a shortcut. */
  private static String escaped(String text) {
    return LegacyActionTools.escapeMnemonics(text) + (text.contains("@") ? "@" : "");
  }
}
