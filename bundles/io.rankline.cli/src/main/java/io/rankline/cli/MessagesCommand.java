package io.rankline.cli;

import io.rankline.analysis.Counts;
import io.rankline.analysis.Message;
import io.rankline.analysis.MessageMatrix;
import io.rankline.analysis.MessageScope;
import io.rankline.analysis.MessageSizes;
import io.rankline.analysis.Trace;
import io.rankline.analysis.Traffic;
import io.rankline.cli.Column.Type;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.cli.Option;

/** Tells who sends what to whom. */
final class MessagesCommand extends QueryCommand {
  private static final int DEFAULT_LIMIT = 1000;

  /** So the matrix has at most about {@link #MOST_ROWS} cells, unless the user asks for more. */
  private static final int DEFAULT_FOLD = 1024;

  @Override
  public String name() {
    return "messages";
  }

  @Override
  public String summary() {
    return "Show who sends how much to whom";
  }

  @Override
  public String details() {
    return """
    It counts the point-to-point messages that begin in the range, and that a chosen
    rank sends or receives. Time is that from send to receive, summed.

    Examples:
      rankline messages run/traces.otf2
      rankline messages run --fold 16 --csv > matrix.csv
      rankline messages run --sizes
      rankline messages run --list --from 2 --ranks 7 --limit 50
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Arguments.flag("matrix", "sum up by sender and receiver (the default)"),
        Arguments.valued(
            "fold",
            "N",
            "join neighbours into at most N senders and N receivers (" + DEFAULT_FOLD + ")"),
        Arguments.flag("sizes", "count by size"),
        Arguments.flag("list", "list the messages in the order of time"),
        Arguments.valued("limit", "N", "list the first N (" + DEFAULT_LIMIT + ")"),
        Scope.rawOption());
  }

  @Override
  Scope.View view(Scope scope, Trace recorded, Console console) throws UsageException {
    return scope.applyOrRepair(recorded, console);
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    for (String other : List.of("matrix", "fold", "list", "limit")) {
      arguments.refuseBoth("sizes", other);
    }
    boolean lists = arguments.has("list") || arguments.has("limit");
    if (lists && (arguments.has("matrix") || arguments.has("fold"))) {
      throw new UsageException("choose either the list or the matrix");
    }
    int fold = arguments.number("fold", MOST_ROWS).orElse(DEFAULT_FOLD);
    int limit = arguments.number("limit", MOST_ROWS).orElse(DEFAULT_LIMIT);
    return (result, view) -> {
      Trace trace = view.trace();
      MessageScope scope = MessageScope.touching(view.selection());
      Counts counts = trace.counts(view.selection());
      if (counts.messages().isEmpty()) {
        console.note("this trace's format records no messages");
      }
      result
          .fact("message_count", "Messages", Type.COUNT, Table.orNull(counts.messages()))
          .fact("message_bytes", "Volume", Type.BYTES, Table.orNull(counts.messageBytes()));
      if (arguments.has("sizes")) {
        sizes(result, trace.messageSizes(scope));
      } else if (lists) {
        result.mainTable(
            list(
                trace.definitions(),
                limited(trace.messages(scope, limit + 1), limit, result, console)));
      } else {
        result.mainTable(matrix(trace.messageMatrix(scope, fold)));
      }
    };
  }

  private static Table matrix(MessageMatrix matrix) {
    Table table =
        new Table(
            "pairs",
            new Column("", "Sender", Type.NUMBER),
            new Column("sender", "", Type.NUMBER),
            new Column("last_sender", "", Type.NUMBER),
            new Column("", "Receiver", Type.NUMBER),
            new Column("receiver", "", Type.NUMBER),
            new Column("last_receiver", "", Type.NUMBER),
            new Column("messages", "Messages", Type.COUNT),
            new Column("bytes", "Volume", Type.BYTES),
            new Column("time_s", "Time", Type.SECONDS));
    for (MessageMatrix.Cell cell : matrix.cells()) {
      MessageMatrix.Ranks from = matrix.senders().get(cell.row());
      MessageMatrix.Ranks to = matrix.receivers().get(cell.column());
      Traffic traffic = cell.traffic();
      table.add(
          from.label(),
          from.first(),
          from.last(),
          to.label(),
          to.first(),
          to.last(),
          traffic.messages(),
          Table.orNull(traffic.bytes()),
          traffic.seconds());
    }
    return table;
  }

  private static void sizes(Result result, MessageSizes sizes) {
    Table table =
        new Table(
            "sizes",
            new Column("least_bytes", "From bytes", Type.COUNT),
            new Column("most_bytes", "To bytes", Type.COUNT),
            new Column("messages", "Messages", Type.COUNT));
    sizes.bins().forEach(bin -> table.add(bin.from(), bin.to() - 1, bin.count()));
    if (sizes.unsized() > 0) {
      table.add(null, null, sizes.unsized());
    }
    result.mainTable(table);
  }

  private static Table list(Definitions definitions, List<Message> messages) {
    Table table =
        new Table(
            "messages",
            new Column("send_s", "Sent", Type.INSTANT),
            new Column("receive_s", "Received", Type.INSTANT),
            new Column("sender", "Sender", Type.NUMBER),
            new Column("sender_thread", "", Type.NUMBER),
            new Column("receiver", "Receiver", Type.NUMBER),
            new Column("receiver_thread", "", Type.NUMBER),
            new Column("tag", "Tag", Type.NUMBER),
            new Column("bytes", "Size", Type.BYTES),
            new Column("communicator", "Communicator", Type.TEXT));
    for (Message message : messages) {
      Location from = definitions.locations().get(message.sender());
      Location to = definitions.locations().get(message.receiver());
      OptionalInt communicator = message.communicator();
      table.add(
          message.sendNanos() / 1e9,
          message.receiveNanos() / 1e9,
          from.rank(),
          from.thread(),
          to.rank(),
          to.thread(),
          Table.orNull(message.tag()),
          Table.orNull(message.bytes()),
          communicator.isPresent()
              ? definitions.communicators().get(communicator.getAsInt()).name()
              : null);
    }
    return table;
  }
}
