package io.rankline.analysis;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;

/** The sums and searches over messages equal a naive replay, also with hidden tags. */
public class MessagesPropertyTest extends RandomRunCase {
  private Set<Long> hiddenTags = Set.of();

  private Trace hideSomeTags() {
    hiddenTags = random.nextBoolean() ? Set.of() : Set.of((long) random.nextInt(3));
    return trace.hiding(new Hidden(Set.of(), Set.of(), hiddenTags));
  }

  private MessageScope anyScope() {
    Selection selection = anySelection();
    return switch (random.nextInt(3)) {
      case 0 -> MessageScope.touching(selection);
      case 1 -> MessageScope.among(selection);
      default -> MessageScope.between(selection, List.of(anyLocation()));
    };
  }

  private static long begin(Message message) {
    return Math.min(message.sendNanos(), message.receiveNanos());
  }

  private List<Message> messages(MessageScope scope) {
    return replay.messages.stream()
        .filter(message -> !hiddenTags.contains(message.tag().orElseThrow()))
        .filter(message ->
            begin(message) >= scope.senders().fromNanos()
                && begin(message) < scope.senders().toNanos())
        .filter(message -> {
          boolean sends = scope.senders().locations().contains(message.sender());
          boolean receives = scope.receivers().contains(message.receiver());
          return scope.eitherEnd() ? sends || receives : sends && receives;
        })
        .toList();
  }

  @Test
  public void eachCellOfTheMatrixSumsUpItsRanks() {
    for (int trial = 0; trial < 8; trial++) {
      Trace shown = hideSomeTags();
      MessageScope scope = anyScope();
      int side = 1 + random.nextInt(3);
      List<Message> messages = messages(scope);
      MessageMatrix matrix = shown.messageMatrix(scope, side);
      assertTrue(matrix.senders().size() <= side && matrix.receivers().size() <= side);
      assertTraffic(messages, matrix.total());
      assertEquals(
          messages.size(),
          matrix.cells().stream().mapToLong(cell -> cell.traffic().messages()).sum());
      for (MessageMatrix.Cell cell : matrix.cells()) {
        assertTraffic(
            messages.stream()
                .filter(message -> holds(matrix.senders().get(cell.row()), message.sender()))
                .filter(message -> holds(matrix.receivers().get(cell.column()), message.receiver()))
                .toList(),
            cell.traffic());
      }
    }
  }

  private boolean holds(MessageMatrix.Ranks ranks, int location) {
    return ranks.first() <= location / run.threads && location / run.threads <= ranks.last();
  }

  private static void assertTraffic(List<Message> messages, Traffic traffic) {
    assertEquals(messages.size(), traffic.messages());
    assertEquals(
        messages.stream().mapToLong(message -> message.bytes().orElseThrow()).sum(),
        traffic.bytes().orElseThrow());
    assertEquals(
        messages.stream().mapToLong(message -> message.receiveNanos() - message.sendNanos()).sum(),
        traffic.seconds() * 1e9,
        messages.size());
  }

  @Test
  public void sizesTagsAndTheListCoverTheScope() {
    for (int trial = 0; trial < 8; trial++) {
      Trace shown = hideSomeTags();
      MessageScope scope = anyScope();
      List<Message> messages = messages(scope);
      assertBins(
          messages.stream().map(message -> message.bytes().orElseThrow()).toList(),
          shown.messageSizes(scope).bins());
      assertEquals(
          messages.stream()
              .map(message -> message.tag().orElseThrow())
              .distinct()
              .sorted()
              .limit(2)
              .toList(),
          shown.messageTags(scope, 2));
      List<Message> listed = shown.messages(scope, 50);
      assertEquals(
          messages.stream().map(MessagesPropertyTest::begin).sorted().limit(50).toList(),
          listed.stream().map(MessagesPropertyTest::begin).toList());
      assertTrue(messages.containsAll(listed));
    }
  }

  @Test
  public void thePointerFindsTheClosestArrowWithinReach() {
    for (int trial = 0; trial < 20; trial++) {
      Trace shown = hideSomeTags();
      Map<Integer, Double> rows = new HashMap<>();
      trace.everything().locations().stream()
          .filter(_ -> random.nextInt(6) > 0)
          .forEach(location -> rows.put(location, 20.0 * location));
      Pointer pointer =
          new Pointer(
              anyInstant(),
              20 * random.nextDouble() * run.locations.size(),
              Math.pow(10, random.nextInt(7)),
              rows,
              5);
      double closest =
          messages(MessageScope.among(trace.everything().on(List.copyOf(rows.keySet())))).stream()
              .mapToDouble(message -> distance(message, pointer))
              .filter(distance -> distance <= pointer.reach())
              .min()
              .orElse(-1);
      assertEquals(
          closest,
          shown.nearestMessage(pointer).map(message -> distance(message, pointer)).orElse(-1.0),
          0.01);
    }
  }

  /** An arrow may be 10^12 pixels long, which {@code Line2D.ptSegDist} cannot square exactly. */
  private static double distance(Message message, Pointer pointer) {
    double x1 = (message.sendNanos() - pointer.nanos()) / pointer.nanosPerPixel();
    double x2 = (message.receiveNanos() - pointer.nanos()) / pointer.nanosPerPixel();
    double y1 = pointer.rows().get(message.sender()) - pointer.y();
    double y2 = pointer.rows().get(message.receiver()) - pointer.y();
    boolean passesBy = x1 * (x2 - x1) + y1 * (y2 - y1) < 0 && x2 * (x2 - x1) + y2 * (y2 - y1) > 0;
    return passesBy
        ? Math.abs(x1 * y2 - x2 * y1) / Math.hypot(x2 - x1, y2 - y1)
        : Math.min(Math.hypot(x1, y1), Math.hypot(x2, y2));
  }
}
