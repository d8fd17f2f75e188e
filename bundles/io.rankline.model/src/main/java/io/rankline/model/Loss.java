package io.rankline.model;

import java.io.Serializable;
import java.util.Locale;

/**
 * Something that a written trace lacks, or holds in another form than its source.
 *
 * @param subject the name of the event type, for the kinds that speak of one; else empty
 */
public record Loss(Kind kind, String subject, long count) implements Serializable {
  /** The kinds of loss, the gravest first. */
  public enum Kind {
    RECORDS("records left out"),
    CUT_MESSAGES("sends and receives left out, as their other end is outside the cut"),
    CUT_RECORDS("records of requests and collectives left out, as the cut divides them"),
    LONE_MESSAGES("sends and receives without another end left out"),
    STRAY_LEAVES("leaves without an enter left out"),
    SAMPLES("samples turned into calls, whose number means nothing"),
    OVERTAKING("messages that overtake others, and will be paired differently"),
    THREAD_MESSAGES("messages of threads, which may be paired differently within their processes"),
    NESTING(
        "calls that end before one that began inside them at once, and may swap places with it"),
    BACKWARD_MESSAGES("messages that arrive before they are sent, and whose arrows point back"),
    OVERLAPS("calls that end inside a later one, which Perfetto shows on another track or drops"),
    ROUNDED_TIMES("times rounded"),
    MESSAGE_DETAILS("messages without their tag and size"),
    INVENTED_DETAILS(
        "sends and receives whose tag or size is unknown or too large, and was replaced"),
    PLAIN_RECORDS("records kept as plain named events"),
    ATTRIBUTES("attributes left out"),
    NAMES("names shortened or changed"),
    THREADS("threads and streams turned into processes"),
    COMMUNICATORS("communicators left out"),
    HANDLES("RMA windows, files and I/O handles without their definitions"),
    LOCATION_NAMES("names of locations left out"),
    HOSTS("names of hosts left out"),
    GROUPS("groups of regions left out"),
    SOURCE_LINES("source lines of regions left out"),
    COLORS("colours left out"),
    TAG_EDITS("names and colours of message tags left out");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    /** The stable name for programs, such as "rounded_times". */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What is counted, for people, such as "records left out: Counter". */
  public String description() {
    return subject.isEmpty() ? kind.description : kind.description + ": " + subject;
  }
}
