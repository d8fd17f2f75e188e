package io.rankline.analysis.diagnosis;

import io.rankline.store.MessagePair;
import java.util.List;
import java.util.Set;

/** Links the rows of the messages that the index has matched, one pair of locations at a time. */
final class MessageLinker implements MessagePair.Visitor {
  private static final MessagePair.Window ALL =
      new MessagePair.Window(
          MessagePair.Instant.ALWAYS,
          MessagePair.Instant.ALWAYS,
          new MessagePair.Instant(Long.MAX_VALUE, Long.MAX_VALUE),
          Set.of());

  /** One end of the pair's messages. */
  private final class Side {
    private final int location;
    private final int kind;
    private final int naming;
    private final Run.Scale scale;
    private int near;

    Side(int location, int kind, int partner) {
      this.location = location;
      this.kind = kind;
      naming = CallTable.naming(run.location(partner).endpoint());
      scale = run.scale(location);
      near = table.first(location);
    }

    /** Of the rows at an instant, the first that names the partner and is not linked yet. */
    int find(long nanos) {
      int end = table.end(location);
      // Within one instant, the rows before the last one found have been passed over already.
      int from = notes.time(near) == nanos ? near : notes.rowFrom(location, nanos, near);
      for (int row = from; row < end; row++) {
        if (notes.time(row) != nanos) {
          break;
        }
        if (table.peer(row) == naming && table.kind(row) == kind) {
          near = row;
          return row;
        }
      }
      return CallTable.NONE;
    }
  }

  private final Run run;
  private final CallTable table;
  private final Notes notes;
  private final Side sender;
  private final Side receiver;
  private long violations;

  private MessageLinker(Run run, Notes notes, MessagePair pair) {
    this.run = run;
    this.notes = notes;
    table = notes.table();
    sender = new Side(pair.sender(), CallTable.SEND, pair.receiver());
    receiver = new Side(pair.receiver(), CallTable.RECEIVE, pair.sender());
  }

  /** Links all messages, and returns how many arrive before they are sent. */
  static long linkAll(Run run, Notes notes) {
    CallTable table = notes.table();
    int workers = run.workers();
    List<Long> early =
        run.onAllWorkers(worker -> {
          long[] violations = {0};
          // All that one endpoint receives goes to one worker, so no row is linked by two.
          run.index()
              .forEachPair(
                  (from, to) ->
                      (long) run.location(to).endpoint() * workers / table.locations() == worker
                          && table.has(from)
                          && table.has(to),
                  pair -> {
                    run.check().run();
                    MessageLinker linker = new MessageLinker(run, notes, pair);
                    pair.scan(ALL, linker);
                    violations[0] += linker.violations;
                  });
          return violations[0];
        });
    return early.stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public boolean message(MessagePair.Stored message) {
    long sent = sender.scale.nanos(message.sendTicks());
    long received = receiver.scale.nanos(message.receiveTicks());
    violations += received < sent ? 1 : 0;
    int send = sender.find(sent);
    int receive = receiver.find(received);
    if (send != CallTable.NONE && receive != CallTable.NONE) {
      int back = notes.number(receive);
      table.link(receive, send);
      table.link(send, back < 0 ? CallTable.NONE : receive - back);
    }
    return true;
  }
}
