package io.rankline.tests.library;

import io.rankline.analysis.Logfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A random log with overlaps, ties, stray ends and lost messages, and the answers that follow from
 * taking its lines one by one with everything in memory.
 */
final class NaiveLog {
  static final int TYPES = 4;

  private enum Kind {
    BEGIN,
    END,
    EVENT,
    SEND,
    RECEIVE
  }

  /** {@code subject} is a type or a peer. */
  private record Line(long micros, int process, Kind kind, int subject, long tag, long bytes) {}

  private static final class Call {
    Line begin;
    Call parent;
    long end;
    int level;
    int slot;
    long number = Logfile.NONE;
    long firstChild = Logfile.NONE;
  }

  final List<Logfile.Event> events = new ArrayList<>();
  final List<Logfile.Message> messages = new ArrayList<>();
  final Map<Long, Integer> tags = new LinkedHashMap<>();
  private final List<Call> ended = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();
  private final int processes;
  private final boolean alog;

  /** ALOG goes by the order of its lines, and OTF by time and then by process. */
  NaiveLog(long seed, int length, int tagCount, boolean alog) {
    this.alog = alog;
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    processes = 1 + random.nextInt(5);
    int pace = 2 + random.nextInt(4);
    int[][] open = new int[processes][TYPES];
    Line due = null;
    for (long micros = 1000; lines.size() < length; micros += random.nextInt(pace) / 2) {
      int process = random.nextInt(processes);
      int type = random.nextInt(TYPES);
      long bytes = random.nextInt(100);
      if (random.nextBoolean()) {
        boolean begins = random.nextInt(8) > 4 * open[process][type];
        open[process][type] = Math.max(0, open[process][type] + (begins ? 1 : -1));
        lines.add(new Line(micros, process, begins ? Kind.BEGIN : Kind.END, type, 0, 0));
      } else if (random.nextInt(10) == 0) {
        lines.add(new Line(micros, process, Kind.EVENT, alog ? type : 0, 0, 0));
      } else if (due != null && random.nextInt(4) > 0) {
        Kind other = due.kind == Kind.SEND ? Kind.RECEIVE : Kind.SEND;
        lines.add(new Line(micros, due.subject, other, due.process, due.tag, bytes));
        due = null;
      } else {
        Kind kind = random.nextInt(4) > 0 ? Kind.SEND : Kind.RECEIVE;
        due =
            new Line(
                micros, process, kind, random.nextInt(processes), random.nextInt(tagCount), bytes);
        lines.add(due);
      }
    }
    if (!alog) {
      lines.sort(Comparator.comparingLong(Line::micros).thenComparingInt(Line::process));
    }
    replayStates();
    replayMessages();
  }

  private void replayStates() {
    List<Call> open = new ArrayList<>();
    Comparator<Call> latest =
        Comparator.comparingLong((Call call) -> call.begin.micros)
            .thenComparingInt(call -> alog ? -call.slot : open.indexOf(call));
    for (Line line : lines) {
      List<Call> own = open.stream().filter(call -> call.begin.process == line.process).toList();
      if (line.kind == Kind.BEGIN) {
        Call call = new Call();
        call.begin = line;
        call.parent = own.stream().max(latest).orElse(null);
        call.level = call.parent == null ? 0 : call.parent.level + 1;
        while (own.stream().anyMatch(other -> other.slot == call.slot)) {
          call.slot++;
        }
        open.add(call);
      } else if (line.kind == Kind.END) {
        own.stream()
            .filter(call -> call.begin.subject == line.subject)
            .max(latest)
            .ifPresent(call -> end(open.remove(open.indexOf(call)), line.micros));
      } else if (line.kind == Kind.EVENT) {
        events.add(new Logfile.Event(line.subject, line.process, 0, line.micros / 1e6));
      }
    }
  }

  private void end(Call call, long micros) {
    call.end = micros;
    call.number = ended.size();
    ended.add(call);
    if (call.parent != null && call.parent.firstChild == Logfile.NONE) {
      call.parent.firstChild = call.number;
    }
  }

  private void replayMessages() {
    Map<List<Long>, ArrayDeque<Line>> waiting = new HashMap<>();
    List<Line[]> pairs = new ArrayList<>();
    for (Line line : lines) {
      if (line.kind == Kind.SEND || line.kind == Kind.RECEIVE) {
        boolean sends = line.kind == Kind.SEND;
        long sender = sends ? line.process : line.subject;
        long receiver = sends ? line.subject : line.process;
        ArrayDeque<Line> queue =
            waiting.computeIfAbsent(List.of(sender, receiver, line.tag), _ -> new ArrayDeque<>());
        if (queue.isEmpty() || queue.getFirst().kind == line.kind) {
          queue.add(line);
        } else {
          Line send = sends ? line : queue.poll();
          pairs.add(new Line[] {send, sends ? queue.poll() : line, alog ? line : send});
        }
      }
    }
    if (!alog) {
      pairs.sort(
          Comparator.comparingLong((Line[] pair) -> Math.max(pair[0].micros, pair[1].micros))
              .thenComparingInt(pair -> pair[0].process)
              .thenComparingInt(pair -> pair[1].process)
              .thenComparingLong(pair -> pair[0].micros)
              .thenComparingLong(pair -> pair[1].micros)
              .thenComparingLong(pair -> pair[0].tag)
              .thenComparingLong(pair -> pair[0].bytes));
    }
    for (Line[] pair : pairs) {
      tags.putIfAbsent(pair[0].tag, tags.size());
      messages.add(
          new Logfile.Message(
              tags.get(pair[0].tag),
              pair[0].process,
              pair[1].process,
              pair[0].micros / 1e6,
              pair[1].micros / 1e6,
              OptionalLong.of(pair[2].bytes)));
    }
  }

  List<Logfile.State> states() {
    return ended.stream()
        .map(call ->
            new Logfile.State(
                call.begin.subject,
                call.begin.process,
                0,
                call.begin.micros / 1e6,
                call.end / 1e6,
                (call.end - call.begin.micros) / 1e6,
                call.parent == null ? Logfile.NONE : call.parent.number,
                call.firstChild,
                call.level))
        .toList();
  }

  Path write(Path folder) throws IOException {
    List<String> header = new ArrayList<>();
    if (alog) {
      header.add("-3 0 0 " + processes + " 0 0");
      for (int type = 0; type < TYPES; type++) {
        header.add("-13 0 " + (10 + type) + " " + (20 + type) + " 0 0 red:gray s" + type);
        header.add("-9 0 0 " + (30 + type) + " 0 0 e" + type);
      }
      return Files.write(
          folder.resolve("run.log"),
          Stream.concat(header.stream(), lines.stream().map(NaiveLog::inAlog)).toList());
    }
    List<String> members = new ArrayList<>();
    for (int process = 1; process <= processes; process++) {
      header.add("DP" + process + "NM\"p" + process + "\"");
      members.add("" + process);
    }
    for (int type = 1; type <= TYPES; type++) {
      header.add("DF" + type + "G0NM\"s" + type + "\"");
    }
    Files.write(folder.resolve("run.0.def"), header);
    Files.write(folder.resolve("run.1.events"), lines.stream().map(NaiveLog::inOtf).toList());
    return Files.write(folder.resolve("run.otf"), List.of("1:" + String.join(",", members)));
  }

  private static String inAlog(Line line) {
    boolean isMessage = line.kind == Kind.SEND || line.kind == Kind.RECEIVE;
    int type =
        isMessage
            ? (line.kind == Kind.SEND ? -101 : -102)
            : 10 + 10 * line.kind.ordinal() + line.subject;
    String comment = isMessage ? line.tag + " " + line.bytes : line.subject == 1 ? "a remark" : "";
    return type + " " + line.process + " 0 " + line.subject + " 0 " + line.micros + " " + comment;
  }

  private static String inOtf(Line line) {
    int subject = line.subject + 1;
    String message =
        subject + "L" + Long.toHexString(line.bytes) + "T" + Long.toHexString(line.tag) + "C0";
    String text =
        switch (line.kind) {
          case BEGIN -> "E" + subject;
          case END -> "L" + subject;
          case EVENT -> "#\"a remark\"";
          case SEND -> "S" + message;
          case RECEIVE -> "R" + message;
        };
    return Long.toHexString(line.micros) + "\n*" + (line.process + 1) + "\n" + text;
  }
}
