package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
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
  private @Nullable CounterWriter[] counters = new CounterWriter[0];

  SideRecords(
      DefinitionsBuilder definitions, Appender summaries, Appender spill, Mailboxes mailboxes) {
    this.definitions = definitions;
    this.summaries = summaries;
    this.mailboxes = mailboxes;
    messages = new MessageCollector(spill);
  }

  /** Takes any event that is no enter or leave; false if it is a message to or from nobody. */
  boolean take(int type, long ticks, long[] fields, int at, int count) {
    if (type == SEND || type == RECEIVE) {
      if (fields[at] < 0) {
        return false;
      }
      if (type == SEND) {
        messages.send(ticks, fields, at);
      } else {
        messages.receive(ticks, fields, at);
      }
    } else if (type == COUNTER) {
      for (int i = at; i < at + count; i += 2) {
        counter((int) fields[i]).add(ticks, fields[i + 1]);
      }
    } else if (type == RECEIVE_POST) {
      messages.post(ticks, fields[at]);
    } else if (type == REQUEST_CANCEL) {
      messages.cancel(fields[at]);
    }
    return true;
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
