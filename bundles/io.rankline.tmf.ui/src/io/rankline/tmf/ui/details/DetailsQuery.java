package io.rankline.tmf.ui.details;

import io.rankline.analysis.Arrows;
import io.rankline.analysis.Call;
import io.rankline.analysis.CallDetails;
import io.rankline.analysis.Mark;
import io.rankline.analysis.Message;
import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.model.EventKind;
import io.rankline.model.Region;
import io.rankline.model.SourceLocation;
import io.rankline.render.Printable;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.findings.FindingsView;
import io.rankline.tmf.ui.timeline.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gathers the details of an item, off the UI thread. */
final class DetailsQuery {
  /** Of more messages than this, a call's details give no list. */
  private static final int MOST_MESSAGES = 200;

  private static final int LISTED_MESSAGES = 12;
  private static final int LISTED_CALLERS = 100;

  /** So many events of one location may share an instant with a mark. */
  private static final int EVENTS_PER_INSTANT = 64;

  private final Trace trace;
  private final Wording wording;
  private final Styles styles;
  private final List<Details.Fact> facts = new ArrayList<>();
  private String heading = "";

  private DetailsQuery(Trace trace, Wording wording) {
    this.trace = trace;
    this.wording = wording;
    styles = wording.styles();
  }

  static Details of(Trace trace, Item item, Wording wording) {
    DetailsQuery query = new DetailsQuery(trace, wording);
    wording.facts(item).forEach(query::add);
    switch (item) {
      case Item.OfCall call -> query.addCall(call.placed());
      case Item.OfMessage sent -> query.addMessage(sent.message());
      case Item.OfMark marked -> query.addMark(marked.mark());
      default -> {}
    }
    return new Details(wording.title(item), query.facts);
  }

  private void addCall(PlacedCall placed) {
    Region region = trace.definitions().regions().get(placed.call().region());
    String kind = region.kind().label();
    add("Kind", region.group().equals(kind) ? kind : kind + " (" + region.group() + ")");
    Optional<CallDetails> details =
        trace
            .callAt(placed.location(), placed.call().startNanos(), placed.level())
            .filter(found -> found.call().equals(placed));
    addSource(details.flatMap(CallDetails::source).or(() -> Optional.ofNullable(region.source())));
    details.ifPresent(
        found -> found.arguments().forEach(field -> add(field.name(), field.value())));
    add(
        "Waiting",
        "Why is this call waiting?",
        Optional.of(_ -> FindingsView.explainWaiting(placed)));
    addMessages(placed);
    List<Call> path = details.map(CallDetails::path).orElse(List.of());
    int callers = path.size() - 1;
    for (int level = callers; level >= Math.max(1, callers - LISTED_CALLERS + 1); level--) {
      Call caller = path.get(level - 1);
      String length = Texts.duration(caller.endNanos() - caller.startNanos());
      link(
          "Called from",
          styles.regionName(caller.region()) + ", " + length,
          new Item.OfCall(new PlacedCall(placed.location(), level, caller)));
    }
    if (callers > LISTED_CALLERS) {
      add("Called from", "and " + Units.count(callers - LISTED_CALLERS) + " more");
    }
  }

  private void addSource(Optional<SourceLocation> source) {
    if (source.isEmpty()) {
      add("Source", "not recorded");
      return;
    }
    Optional<Path> file = SourceFiles.find(source.get(), trace.info().file());
    add(
        "Source",
        source.get() + (file.isPresent() || source.get().line() == 0 ? "" : " (not found)"),
        file.map(found -> _ -> SourceFiles.open(found, source.get().line())));
  }

  private void addMessages(PlacedCall placed) {
    Call call = placed.call();
    int here = placed.location();
    Arrows arrows =
        trace.arrows(
            new Selection(call.startNanos() - 1, call.endNanos() + 1, List.of(here)),
            MOST_MESSAGES);
    if (arrows.bundled()) {
      add("Messages", Units.count(arrows.messages()) + " under way");
      return;
    }
    List<Message> all =
        arrows.arrows().stream()
            .map(Arrows.Arrow::message)
            .sorted(Comparator.comparingLong(Message::sendNanos))
            .toList();
    list(
        "Sends",
        all.stream().filter(one -> one.sender() == here && holds(call, one.sendNanos())).toList(),
        one -> "to " + styles.locationName(one.receiver()));
    list(
        "Receives",
        all.stream()
            .filter(one -> one.receiver() == here && holds(call, one.receiveNanos()))
            .toList(),
        one -> "from " + styles.locationName(one.sender()));
  }

  private static boolean holds(Call call, long nanos) {
    return call.startNanos() <= nanos && nanos <= call.endNanos();
  }

  private void list(String name, List<Message> messages, Function<Message, String> peer) {
    for (Message message : messages.subList(0, Math.min(messages.size(), LISTED_MESSAGES))) {
      String size =
          message.bytes().isPresent() ? Units.bytes(message.bytes().getAsLong()) : "a message";
      link(name, size + " " + peer.apply(message), new Item.OfMessage(message));
    }
    if (messages.size() > LISTED_MESSAGES) {
      add(name, "and " + Units.count(messages.size() - LISTED_MESSAGES) + " more");
    }
  }

  private void addMessage(Message message) {
    message
        .communicator()
        .ifPresent(
            index -> add("Communicator", trace.definitions().communicators().get(index).name()));
    add("Sent at", wording.instant(message.sendNanos()));
    linkCall("Sent in", message.sender(), message.sendNanos());
    add("Received at", wording.instant(message.receiveNanos()));
    // Many tracers give a receive the very time at which its call ends.
    linkCall("Received in", message.receiver(), message.receiveNanos() - 1);
  }

  private void addMark(Mark mark) {
    Selection instant =
        new Selection(mark.endNanos(), mark.endNanos() + 1, List.of(mark.location()));
    int type =
        mark.type() == EventKind.COLLECTIVE_BEGIN.ordinal()
            ? EventKind.COLLECTIVE_END.ordinal()
            : mark.type();
    if (type == mark.type()) {
      instant = instant.between(mark.startNanos(), mark.startNanos() + 1);
    }
    trace.events(instant, EVENTS_PER_INSTANT).stream()
        .filter(event -> event.type() == type)
        .findFirst()
        .ifPresent(event -> event.fields().forEach(field -> add(field.name(), field.value())));
    linkCall("In", mark.location(), mark.startNanos());
  }

  private void linkCall(String name, int location, long nanos) {
    trace
        .callAt(location, nanos, Trace.INNERMOST)
        .map(CallDetails::call)
        .ifPresent(call ->
            link(
                name,
                styles.regionName(call.call().region()) + " on " + styles.locationName(location),
                new Item.OfCall(call)));
  }

  private void link(String name, String value, Item target) {
    add(name, value, Optional.of(state -> state.reveal(target)));
  }

  private void add(String name, String value) {
    add(name, value, Optional.empty());
  }

  private void add(String name, String value, Optional<Consumer<ViewState>> link) {
    facts.add(
        new Details.Fact(
            name.equals(heading) ? "" : Printable.of(name), Printable.of(value), link));
    heading = name;
  }
}
