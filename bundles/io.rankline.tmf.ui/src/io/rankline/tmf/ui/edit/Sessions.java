package io.rankline.tmf.ui.edit;

import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.settings.Session;
import io.rankline.model.Definitions;
import io.rankline.model.Region;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.Dialogs;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jface.dialogs.MessageDialog;

/** Saves and restores the open traces with their zoom, selection, filters, legend and clocks. */
public final class Sessions {
  private static final String DEPTH = "depth";
  private static final String REGION = "region";
  private static final String ORDER = "row_order";
  private static final String RAW_TIME = "raw_time";

  private Sessions() {}

  /** Asks for the file, whose name is the session's. */
  public static void save() {
    List<ViewState> states = ViewStates.all();
    Optional<Path> chosen = Dialogs.save("Save Session", "analysis", Session.ENDING);
    if (chosen.isEmpty()) {
      return;
    }
    Path file = chosen.get();
    String name = String.valueOf(file.getFileName());
    String stem = name.substring(0, name.length() - Session.ENDING.length());
    int active = ViewStates.active().map(states::indexOf).orElse(0);
    try {
      new Session(stem, states.stream().map(Sessions::capture).toList(), active).write(file);
      states.forEach(state -> state.editClocks(edits -> edits.markSaved(state.clocks())));
    } catch (TraceException fault) {
      Dialogs.error("Cannot save the session", fault);
    }
  }

  /** Opens the session's traces beside those that are open. It asks for any that has moved. */
  public static void open(Path file) {
    try {
      Session session = Session.read(file);
      List<Session.OpenTrace> traces = new ArrayList<>(session.traces());
      if (!traces.isEmpty()) {
        // The last to open stays in front.
        traces.add(traces.remove(session.active()));
      }
      openNext(traces.iterator());
    } catch (TraceException fault) {
      Dialogs.error("Cannot open the session", fault);
    }
  }

  private static void openNext(Iterator<Session.OpenTrace> traces) {
    if (traces.hasNext()) {
      Session.OpenTrace trace = traces.next();
      Optional<Path> file = locate(trace.file());
      if (file.isEmpty()) {
        openNext(traces);
        return;
      }
      TraceOpener.open(
          file.get(),
          opened -> {
            opened.ifPresent(state -> restore(trace, state));
            openNext(traces);
          });
    }
  }

  private static Optional<Path> locate(Path file) {
    if (file instanceof RemotePath || Files.exists(file)) {
      return Optional.of(file);
    }
    String question = Texts.inLabel(file + " does not exist. Do you want to look for it?");
    return MessageDialog.openQuestion(Dialogs.shell(), "A trace is missing", question)
        ? Dialogs.open("Find " + file.getFileName(), "*")
        : Optional.empty();
  }

  private static Session.OpenTrace capture(ViewState state) {
    Definitions definitions = state.definitions();
    Map<String, String> views = new HashMap<>();
    views.put(DEPTH, Integer.toString(state.depth()));
    views.put(RAW_TIME, Boolean.toString(state.wantsRawTime()));
    state.region().ifPresent(index -> views.put(REGION, definitions.regions().get(index).name()));
    views.put(
        ORDER,
        state.order().stream()
            .map(index -> Long.toString(definitions.locations().get(index).id()))
            .collect(Collectors.joining(",")));
    Optional<Session.Range> cursor =
        state.cursor().stream().mapToObj(nanos -> new Session.Range(nanos, nanos)).findAny();
    return new Session.OpenTrace(
        state.trace().info().file(),
        range(state.visible()),
        state.selected().map(Sessions::range).or(() -> cursor),
        state.filter(),
        Session.clocksById(state.clocks(), definitions),
        state.legend().edits(),
        views);
  }

  private static Session.Range range(Selection selection) {
    return new Session.Range(selection.fromNanos(), selection.toNanos());
  }

  private static void restore(Session.OpenTrace saved, ViewState state) {
    Definitions definitions = state.definitions();
    state.setRawTime(Boolean.parseBoolean(saved.views().get(RAW_TIME)));
    state.setClocks(saved.clocks(definitions));
    state.editClocks(edits -> edits.markSaved(state.clocks()));
    state.editLegend(legend -> legend.change(_ -> saved.legend()));
    state.setFilter(saved.filter());

    String depth = saved.views().getOrDefault(DEPTH, "");
    state.setDepth(depth.matches("\\d{1,6}") ? Integer.parseInt(depth) : Trace.INNERMOST);
    List<Region> regions = definitions.regions();
    state.setRegion(
        IntStream.range(0, regions.size())
            .filter(index -> regions.get(index).name().equals(saved.views().get(REGION)))
            .findFirst());
    Map<String, Integer> byId = new HashMap<>();
    for (int index = 0; index < definitions.locations().size(); index++) {
      byId.put(Long.toString(definitions.locations().get(index).id()), index);
    }
    String[] order = saved.views().getOrDefault(ORDER, "").split(",", -1);
    state.setOrder(Arrays.stream(order).map(byId::get).filter(Objects::nonNull).toList());

    saved
        .selection()
        .ifPresentOrElse(
            range -> state.select(range.fromNanos(), range.toNanos()), state::clearSelection);
    state.zoom(saved.zoom().fromNanos(), saved.zoom().toNanos());
  }
}
