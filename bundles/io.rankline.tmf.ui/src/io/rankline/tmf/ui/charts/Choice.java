package io.rankline.tmf.ui.charts;

import io.rankline.tmf.ui.common.Actions;
import io.rankline.tmf.ui.common.Texts;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IViewSite;

/**
 * One of a few options, in a view's toolbar or menu. At first, the first is chosen.
 *
 * @param <T> the options
 */
public final class Choice<T> {
  private final IActionBars bars;
  private final Runnable changed;
  private final MenuManager menu;
  private final IAction button =
      new Action() {
        @Override
        public void runWithEvent(Event event) {
          dropDown((ToolItem) event.widget);
        }
      };
  private Map<T, String> options;
  private T chosen;

  /** Options with their labels. The title is that of its entry in a menu. */
  public Choice(IViewSite site, String title, Map<T, String> options, Runnable changed) {
    bars = site.getActionBars();
    this.options = options;
    this.changed = changed;
    chosen = options.keySet().iterator().next();

    menu = new MenuManager(title);
    menu.setRemoveAllWhenShown(true);
    menu.addMenuListener(_ -> this.options.forEach(this::addEntry));
  }

  /** The constants of an enum, with their labels. */
  public static <T extends Enum<T>> Map<T, String> of(Class<T> type, Function<T, String> label) {
    Map<T, String> options = new EnumMap<>(type);
    EnumSet.allOf(type).forEach(option -> options.put(option, label.apply(option)));
    return options;
  }

  /** The same, labelled by their names, such as "Heat map" for {@code HEAT_MAP}. */
  public static <T extends Enum<T>> Map<T, String> of(Class<T> type) {
    return of(
        type,
        option ->
            option.name().charAt(0)
                + option.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  /** Puts it into the toolbar, as a button that names the chosen option. */
  public Choice<T> inToolbar() {
    bars.getToolBarManager().add(button);
    label();
    return this;
  }

  /** Puts it into the view's menu. */
  public Choice<T> inMenu() {
    bars.getMenuManager().add(menu);
    return this;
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

  /** Offers other options, of which there must be one. The choice stays if it can. */
  public void offer(Map<T, String> others) {
    options = others;
    chosen = others.containsKey(chosen) ? chosen : others.keySet().iterator().next();
    label();
  }

  private void dropDown(ToolItem item) {
    Rectangle box = item.getBounds();
    Menu earlier = menu.getMenu();
    Menu popUp = menu.createContextMenu(item.getParent());
    if (!popUp.equals(earlier)) {
      item.getParent().addListener(SWT.Dispose, _ -> popUp.dispose());
    }
    popUp.setLocation(item.getParent().toDisplay(box.x, box.y + box.height));
    popUp.setVisible(true);
  }

  private void addEntry(T option, String text) {
    IAction entry =
        new Action(escaped(text), IAction.AS_RADIO_BUTTON) {
          @Override
          public void run() {
            if (isChecked()) {
              set(option);
            }
          }
        };
    entry.setChecked(option.equals(chosen));
    menu.add(entry);
  }

  private void label() {
    String text = escaped(Objects.requireNonNull(options.get(chosen)) + " ▾");
    if (!text.equals(button.getText())) {
      button.setText(text);
      bars.updateActionBars();
    }
  }

  private static String escaped(String text) {
    return Actions.label(Texts.inLabel(text));
  }
}
