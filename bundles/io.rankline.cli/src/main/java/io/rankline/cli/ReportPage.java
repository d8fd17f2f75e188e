package io.rankline.cli;

import io.rankline.analysis.Balance;
import io.rankline.analysis.ClockRepair;
import io.rankline.analysis.Culprit;
import io.rankline.analysis.Diagnosis;
import io.rankline.analysis.Finding;
import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.RankGroup;
import io.rankline.analysis.Selection;
import io.rankline.analysis.Trace;
import io.rankline.analysis.TraceInfo;
import io.rankline.analysis.Traffic;
import io.rankline.analysis.Waiting;
import io.rankline.model.Definitions;
import io.rankline.render.TimelinePicture;
import io.rankline.render.Units;
import io.rankline.render.charts.Measure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** The sections of a report. Each has a bounded number of rows and pixels. */
final class ReportPage {
  private static final int MOST_ROWS = 8;
  private static final int MOST_REGIONS = 20;

  private static final List<String> SECTIONS =
      List.of("Findings", "Timeline", "Efficiency", "Waiting", "Profile", "Messages", "Health");

  private final Trace trace;
  private final Selection selection;
  private final String title;
  private final String options;
  private final Diagnosis diagnosis;
  private final List<RankGroup> groups;
  private final DiagnosisTables tables;
  private final ReportPictures pictures;

  /** Makes the diagnosis. The options are those that narrowed the view, as the user typed them. */
  ReportPage(Scope.View view, Optional<String> title, String options) {
    trace = view.trace();
    selection = view.selection();
    this.title = title.orElse(TimelinePicture.title(trace));
    this.options = options;
    diagnosis = trace.diagnose(selection);
    groups = trace.rankGroups(selection);
    tables = new DiagnosisTables(trace.definitions(), diagnosis, MOST_ROWS);
    pictures = new ReportPictures(trace, selection);
  }

  void write(ByteArrayOutputStream out) throws IOException, XMLStreamException {
    Html html = new Html(out, title + " · Rankline report");
    header(html);
    html.open("main");
    findings(section(html, "Findings"));
    timeline(section(html.close(), "Timeline"));
    efficiency(section(html.close(), "Efficiency"));
    waiting(section(html.close(), "Waiting"));
    profile(section(html.close(), "Profile"));
    messages(section(html.close(), "Messages"));
    health(section(html.close(), "Health"));
    html.close().close().open("footer");
    String version = ReportPage.class.getPackage().getImplementationVersion();
    html.note(
        "Written by Rankline"
            + (version == null ? "" : " " + version)
            + " from "
            + TimelinePicture.title(trace)
            + ".");
    html.finish();
  }

  private static Html section(Html html, String name) throws XMLStreamException {
    return html.open("section", "id", name.toLowerCase(Locale.ROOT)).element("h2", name);
  }

  private boolean lacks(Definitions.Unrecorded what) {
    return trace.definitions().unrecorded().contains(what);
  }

  private void header(Html html) throws XMLStreamException {
    TraceInfo info = trace.info();
    Definitions definitions = trace.definitions();
    long ranks = definitions.locations().stream().mapToInt(at -> at.rank()).distinct().count();
    html.open("header").element("p", "Rankline report").element("h1", title);
    html.element(
        "p",
        Units.count(ranks, "rank")
            + (info.locations() > ranks ? " with " + Units.count(info.locations(), "timeline") : "")
            + " · "
            + Units.count(info.events(), lacks(Definitions.Unrecorded.CALLS) ? "sample" : "event")
            + " · format "
            + info.format()
            + diagnosis
                .efficiency()
                .map(pop -> " · runtime " + Units.seconds(pop.seconds()))
                .orElse(""));
    html.open("nav");
    for (String name : SECTIONS) {
      html.element("a", name, "href", "#" + name.toLowerCase(Locale.ROOT));
    }
    html.close().close();
    if (!options.isEmpty()) {
      html.element(
          "p", "This page shows the trace as seen with " + options + ".", "class", "warning");
    }
    if (!info.isWhole()) {
      html.open("p", "class", "warning")
          .text(
              "Files of this trace are missing or cut off. The figures cover what could be read: see ")
          .element("a", "Health", "href", "#health")
          .text(".")
          .close();
    }
  }

  private void findings(Html html) throws XMLStreamException {
    List<String> texts = diagnosis.findings().stream().map(Finding::text).toList();
    html.element("p", withShortNames(texts.get(0)), "class", "lead");
    list(html, texts.subList(1, texts.size()));
    html.table(
        tables.culprits(),
        first(diagnosis.culprits().size(), MOST_ROWS, "culprits")
            + "Cost is the waiting that it causes, summed over all who wait. Excess is how much"
            + " longer it works there than its peers. The gain is how much shorter the run would be"
            + " without that.");
    if (!diagnosis.unknowns().isEmpty()) {
      list(html.element("h3", "What the trace does not tell"), diagnosis.unknowns());
    }
  }

  private void list(Html html, List<String> sentences) throws XMLStreamException {
    if (!sentences.isEmpty()) {
      html.open("ul");
      for (String sentence : sentences) {
        html.element("li", withShortNames(sentence));
      }
      html.close();
    }
  }

  /** A C++ name can run to thousands of letters, which would bury a sentence's figures. */
  private String withShortNames(String sentence) {
    List<String> names =
        Stream.of(
                diagnosis.culprits().stream().map(Culprit::region),
                diagnosis.findings().stream().map(Finding::region),
                diagnosis.waiting().byRegion().stream().map(Waiting.Region::region),
                groups.stream().map(RankGroup::region))
            .flatMap(regions -> regions.limit(MOST_REGIONS))
            .filter(region -> region != Trace.NO_REGION)
            .map(region -> trace.definitions().regions().get(region).name())
            .toList();
    String text = sentence;
    for (String name : names) {
      text = text.replace(name, Html.shortened(name, Html.LONGEST_NAME));
    }
    return text;
  }

  private static String first(int all, int most, String noun) {
    return all > most
        ? "These are the first " + most + " of " + Units.count(all) + " " + noun + ". "
        : "";
  }

  private void timeline(Html html) throws IOException, XMLStreamException {
    html.open("figure").picture(pictures.timeline(), "The timeline");
    html.element(
            "figcaption",
            "Time runs to the right. The colour is that of the innermost call; where a pixel holds"
                + " many calls, their kinds share its height. Arrows are messages. The critical"
                + " path is the chain of work that sets the length of the run.")
        .close();
    if (!diagnosis.culprits().isEmpty()) {
      html.open("figure");
      html.picture(
          pictures.closeUp(diagnosis.culprits().get(0).example()), "A close-up of the timeline");
      html.close();
    }
  }

  private void efficiency(Html html) throws XMLStreamException {
    html.table(
        ReportTables.factors(diagnosis),
        "These are the POP efficiencies. Each is the product of the two beneath it, and 80% or"
            + " more is usually taken as acceptable.");
    if (groups.size() > 1) {
      html.element("h3", "Ranks that behave alike");
      list(html, groups.stream().limit(MOST_ROWS).map(RankGroup::text).toList());
      if (groups.size() > MOST_ROWS) {
        html.note(first(groups.size(), MOST_ROWS, "groups"));
      }
    }
  }

  private void waiting(Html html) throws XMLStreamException {
    Waiting waiting = diagnosis.waiting();
    Table kinds = ReportTables.waiting(waiting);
    if (kinds.rows().isEmpty()) {
      html.element("p", "The trace shows no call that waits.");
    }
    html.table(kinds, "Times are summed over all ranks and threads.");
    html.table(tables.byRegion(), first(waiting.byRegion().size(), MOST_ROWS, "calls"));
    if (!waiting.byRegion().isEmpty()) {
      boolean some = waiting.byRank().size() > MOST_ROWS;
      html.table(tables.byRank(true), some ? "These ranks cause the most waiting." : "");
    }
    html.table(
        tables.pathByRegion(),
        first(diagnosis.criticalPath().byRegion().size(), MOST_ROWS, "regions")
            + "The critical path is "
            + Units.seconds(diagnosis.criticalPath().seconds())
            + " long. Its time above the mean of the ranks is what an even load could save.");
  }

  private void profile(Html html) throws XMLStreamException {
    Balance balance = trace.balance(selection);
    if (balance.regions().isEmpty()) {
      html.element("p", "No calls are recorded here.");
    }
    html.table(
        ReportTables.profile(trace.definitions(), balance, MOST_REGIONS),
        first(balance.regions().size(), MOST_REGIONS, "regions")
            + "Exclusive time leaves out what a region calls, and is summed over all ranks and"
            + " threads."
            + (balance.ranks() > 1 ? " Mean and most are the exclusive time of one rank." : "")
            + (lacks(Definitions.Unrecorded.CALLS) ? " Times are estimated from samples." : ""));
  }

  private void messages(Html html) throws IOException, XMLStreamException {
    if (lacks(Definitions.Unrecorded.MESSAGES)) {
      html.element("p", "This trace does not record messages, so who sends to whom is unknown.");
      return;
    }
    MessageMatrix matrix =
        trace.messageMatrix(MessageScope.touching(selection), ReportPictures.MATRIX_CELLS);
    Traffic total = matrix.total();
    if (total.messages() == 0) {
      html.element(
          "p", "No point-to-point message is recorded here with both its send and its receive.");
      return;
    }
    html.open("figure").open("div", "class", "pair");
    for (Measure measure :
        List.of(total.bytes().isPresent() ? Measure.BYTES : Measure.TIME, Measure.COUNT)) {
      html.picture(pictures.matrix(matrix, measure), measure.label() + " by sender and receiver");
    }
    boolean folded =
        Stream.concat(matrix.senders().stream(), matrix.receivers().stream())
            .anyMatch(ranks -> ranks.first() != ranks.last());
    html.close()
        .element(
            "figcaption",
            Units.count(total.messages(), "point-to-point message")
                + (total.bytes().isPresent()
                    ? " with " + Units.bytes(total.bytes().getAsLong())
                    : "")
                + ". Each row is a sending rank, and each column a receiving one"
                + (folded ? "; neighbouring ranks share a cell." : "."))
        .close();
  }

  private void health(Html html) throws XMLStreamException {
    TraceInfo info = trace.info();
    ClockRepair clocks = diagnosis.clocks();
    if (info.problems().isEmpty()) {
      html.element("p", "The whole trace was read, and nothing is wrong with its records.");
    }
    html.table(ReportTables.problems(info), "These counts are of the whole trace, as recorded.");
    html.element(
        "p",
        clocks.sentence().isEmpty()
            ? "No message or collective contradicts the clocks, so none was repaired."
            : clocks.sentence());
  }
}
