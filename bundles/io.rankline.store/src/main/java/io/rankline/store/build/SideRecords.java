package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventSink;
import io.rankline.store.layout.Appender;
import io.rankline.store.messages.Mailboxes;
import io.rankline.store.messages.MessageCollector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sends counter samples and message records on to the structures of their own. */
final class SideRecords {
  private static final int SEND = EventKind.SEND.ordinal();
  private static final int RECEIVE = EventKind.RECEIVE.ordinal();
  private static final int COUNTER = EventKind.COUNTER.ordinal();
  private static final int RECEIVE_POST = EventKind.RECEIVE_POST.ordinal();
  private static final int REQUEST_CANCEL = EventKind.REQUEST_CANCEL.ordinal();

  private final DefinitionsBuilder definitions;
  private final Appender summaries;
  private final MessageCollector messages;
  private final Mailboxes mailboxes;
  private final List<CounterWriter> inUse = new ArrayList<>();
  private long[] eventsByType = new long[256];
  private @Nullable CounterWriter[] counters = new CounterWriter[0];

  SideRecords(
      DefinitionsBuilder definitions, Appender summaries, Appender spill, Mailboxes mailboxes) {
    this.definitions = definitions;
    this.summaries = summaries;
    this.mailboxes = mailboxes;
    messages = new MessageCollector(spill);
  }

  /**
   * Takes the events that start at some indices of a batch, and returns how many of them are
   * messages to or from nobody.
   */
  int take(long[] words, int[] starts, int count) {
    int astray = 0;
    for (int i = 0; i < count; i++) {
      int at = starts[i];
      int type = EventSink.type(words[at + 1]);
      if (type >= eventsByType.length) {
        eventsByType = Arrays.copyOf(eventsByType, 2 * type);
      }
      eventsByType[type]++;
      if (type != SEND && type != RECEIVE) {
        takeOther(type, words, at);
      } else if (words[at + 2] < 0) {
        astray++;
      } else if (type == SEND) {
        messages.send(words[at], words, at + 2);
      } else {
        messages.receive(words[at], words, at + 2);
      }
    }
    return astray;
  }

  private void takeOther(int type, long[] words, int at) {
    if (type == COUNTER) {
      for (int i = at + 2; i < at + 2 + EventSink.fieldCount(words[at + 1]); i += 2) {
        counter((int) words[i]).add(words[at], words[i + 1]);
      }
    } else if (type == RECEIVE_POST) {
      messages.post(words[at], words[at + 2]);
    } else if (type == REQUEST_CANCEL) {
      messages.cancel(words[at + 2]);
    }
  }

  /** The events of each type that have come here. */
  long[] eventsByType() {
    return eventsByType;
  }

  private CounterWriter counter(int index) {
    CounterWriter writer = index < counters.length ? counters[index] : null;
    return writer != null ? writer : beginCounter(index);
  }

  private CounterWriter beginCounter(int index) {
    if (index >= counters.length) {
      counters = Arrays.copyOf(counters, 2 * index + 1);
    }
    CounterWriter writer = new CounterWriter(index, definitions.counter(index), summaries);
    counters[index] = writer;
    inUse.add(writer);
    return writer;
  }

  /** Ends a location, and returns the top of the tree of each of its counters. */
  Map<Integer, Long> finish(int shard, int location) {
    messages.finish(shard, location, mailboxes);
    Map<Integer, Long> trees = new TreeMap<>();
    for (CounterWriter writer : inUse) {
      trees.put(writer.index(), writer.finish());
      counters[writer.index()] = null;
    }
    inUse.clear();
    return trees;
  }
}
