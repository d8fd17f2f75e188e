package io.rankline.tmf.ui.timeline;

import io.rankline.analysis.Arrows.Arrow;
import io.rankline.analysis.Message;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.model.TimeLinkEvent;

/** A message between two rows, which may stand for a bundle of its neighbours. */
final class ArrowLink extends TimeLinkEvent {
  private final Arrow arrow;

  /** Takes the rows of all locations of the message's trace. */
  ArrowLink(Arrow arrow, List<LocationEntry> rows) {
    super(
        rows.get(arrow.message().sender()),
        rows.get(arrow.message().receiver()),
        rows.get(0).trace().timeBase().toTmf(arrow.message().sendNanos()),
        arrow.message().receiveNanos() - arrow.message().sendNanos());
    this.arrow = arrow;
  }

  long count() {
    return arrow.count();
  }

  /** What the tooltip says, beside the two ends and their times. */
  Map<String, String> details() {
    Message message = arrow.message();
    Map<String, String> details = new LinkedHashMap<>();
    if (count() > 1) {
      details.put("Bundle", "one of " + Units.count(count()) + " messages");
    }
    details.put("Size", Texts.ifRecorded(message.bytes(), Units::bytes));
    details.put("Tag", Texts.ifRecorded(message.tag(), Long::toString));
    if (getDuration() < 0) {
      details.put("Arrives before it is sent, by", Texts.duration(-getDuration()));
    }
    return details;
  }
}
