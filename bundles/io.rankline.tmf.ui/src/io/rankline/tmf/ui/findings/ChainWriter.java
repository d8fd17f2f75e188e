package io.rankline.tmf.ui.findings;

import io.rankline.analysis.CallWaiting;
import io.rankline.analysis.PlacedCall;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.WaitChain;
import io.rankline.analysis.WaitKind;
import io.rankline.model.Definitions;
import io.rankline.render.Units;
import io.rankline.tmf.ui.common.Styles;
import io.rankline.tmf.ui.common.Texts;
import java.util.List;

/** Puts on a page why a call waits: a line for each wait on the way back, and one for the cause. */
record ChainWriter(Page page, Styles styles, Evidence evidence) {
  /** Of a longer chain, half as many steps are listed at each end. */
  private static final int MOST_STEPS = 98;

  void write(PlacedCall asked, CallWaiting waiting) {
    if (waiting.chain().isEmpty()) {
      page.sentence(
          styles.definitions().unrecorded().contains(Definitions.Unrecorded.CALLS)
              ? "That cannot be known: a sampled trace does not record whom a call waits for."
              : "The records show no waiting for other ranks or threads in this call.");
      return;
    }
    WaitChain chain = waiting.chain().get();
    List<WaitChain.Link> links = chain.links();
    if (!links.isEmpty() && !links.get(0).call().equals(asked.call())) {
      page.sentence(
          "The calls beneath it wait "
              + Texts.duration(waiting.nanos())
              + " in all. This is the longest wait.");
    }
    for (int i = 0; i < links.size(); i++) {
      if (i < MOST_STEPS / 2 || i >= links.size() - MOST_STEPS / 2) {
        step(links.get(i));
      } else if (i == MOST_STEPS / 2) {
        page.sentence("… " + Units.count(links.size() - MOST_STEPS, "more wait") + " …");
      }
    }
    chain
        .cause()
        .ifPresentOrElse(this::cause, () -> page.sentence("The records lead no further back."));
  }

  private void step(WaitChain.Link link) {
    boolean known = link.kind() != WaitKind.UNKNOWN;
    String whom =
        link.partner() < 0
            ? ", and no record tells for whom"
            : (known ? " for " : ", probably for ") + styles.locationName(link.partner());
    page.sentence(
        "↓",
        styles.locationName(link.location())
            + (known ? " waits " : " is blocked ")
            + Texts.duration(link.waitNanos())
            + " in "
            + styles.regionName(link.call().region())
            + whom
            + (known ? " (" + link.kind().label() + ")." : "."),
        "Show",
        () ->
            evidence.show(
                new Selection(
                    link.call().startNanos(), link.call().endNanos(), List.of(link.location())),
                link.call().region()));
  }

  private void cause(WaitChain.Cause cause) {
    String where =
        cause.region() == Trace.NO_REGION
            ? " longer outside all regions."
            : " longer in " + styles.regionName(cause.region()) + ".";
    page.sentence(
        "●",
        styles.locationName(cause.location())
            + (cause.excessNanos() > 0
                ? " is late because it spends " + Texts.duration(cause.excessNanos()) + where
                : " is late through communication, or began later, not through work of its own."),
        "Show",
        () ->
            evidence.show(
                new Selection(cause.startNanos(), cause.endNanos(), List.of(cause.location())),
                cause.region()));
  }
}
