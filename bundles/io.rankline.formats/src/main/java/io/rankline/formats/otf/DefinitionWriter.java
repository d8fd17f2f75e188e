package io.rankline.formats.otf;

import io.rankline.formats.output.AttributeKey;
import io.rankline.formats.output.ByteOutput;
import io.rankline.formats.output.Catalog;
import io.rankline.formats.output.Names;
import io.rankline.model.Communicator;
import io.rankline.model.Counter;
import io.rankline.model.Definitions;
import io.rankline.model.Location;
import io.rankline.model.Loss;
import io.rankline.model.Losses;
import io.rankline.model.MpiOperation;
import io.rankline.model.Region;
import io.rankline.model.SourceLocation;
import io.rankline.model.ValueType;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the global definitions. The id of a process, a function, a group of processes, a counter
 * and a collective operation is its index plus one; all streams may ask for the others.
 */
final class DefinitionWriter {
  /** The types of a key's value. */
  static final int SIGNED = 7;

  static final int UNSIGNED = 8;
  static final int DOUBLE = 10;

  private static final int SIGNED_COUNTER = 32;
  private static final int DOUBLE_COUNTER = 288;
  private static final int LONGEST_NAME = 1 << 16;
  private static final Pattern FILE_AND_LINE = Pattern.compile("(.*):([0-9]{1,9})");

  private final Definitions definitions;
  private final ByteOutput out;
  private final Losses losses;
  private final Catalog<String> sourceFiles;
  private final Catalog<SourceLocation> sources;
  private final Catalog<String> files;
  private final Catalog<AttributeKey> keys;
  private final int[] sourceOfLabel;

  DefinitionWriter(Definitions definitions, ByteOutput out, Losses losses) {
    this.definitions = definitions;
    this.out = out;
    this.losses = losses;
    sourceOfLabel = new int[definitions.labels().size()];
    sourceFiles = new Catalog<>(out, 1, (name, id) -> named("DSF", id, name).put('\n'));
    sources =
        new Catalog<>(
            out,
            1,
            (source, id) -> {
              int file = sourceFiles.id(source.file());
              out.text("DS").hex(id).put('F').hex(file).text("LN").hex(source.line()).put('\n');
            });
    files = new Catalog<>(out, 1, (name, id) -> named("DFL", id, name).text("G0\n"));
    keys =
        new Catalog<>(
            out,
            1,
            (key, id) -> {
              out.text("DK").hex(id).put('Y').hex(keyType(key.type()));
              name(definitions.labels().get(key.label())).text("T\"\"\n");
            });
    out.text("DV1.c.5\"salmon\"\nDCR\"Rankline\"\nDTR").hex(definitions.ticksPerSecond()).put('\n');
    defineProcesses();
    defineFunctions();
    defineCounters();
    for (MpiOperation operation : MpiOperation.values()) {
      if (operation.compareTo(MpiOperation.BARRIER) >= 0) {
        named("DCO", operation.ordinal() + 1, nameOf(operation));
        out.put('Y').hex(kindOf(operation)).put('\n');
      }
    }
  }

  private void defineProcesses() {
    for (int i = 0; i < definitions.locations().size(); i++) {
      Location location = definitions.locations().get(i);
      if (location.thread() == 0) {
        named("DP", i + 1, location.process()).put('\n');
      } else {
        named("DP", i + 1, location.name()).text("PT").hex(i - location.thread() + 1).put('\n');
      }
    }
    for (int i = 0; i < definitions.communicators().size(); i++) {
      Communicator communicator = definitions.communicators().get(i);
      out.text("DPG").hex(i + 1).put('M');
      Stream.concat(communicator.members().stream(), communicator.remoteMembers().stream())
          .filter(member -> member >= 0)
          .forEach(member -> out.hex(member + 1).put(','));
      name(communicator.name()).put('\n');
    }
  }

  private void defineFunctions() {
    Catalog<String> groups = new Catalog<>(out, 1, (name, id) -> named("DFG", id, name).put('\n'));
    for (int i = 0; i < definitions.regions().size(); i++) {
      Region region = definitions.regions().get(i);
      int group = groups.id(region.group());
      SourceLocation source = region.source();
      String place = source == null ? "" : "X" + Integer.toHexString(sources.id(source));
      out.text("DF").hex(i + 1).put('G').hex(group);
      name(region.name()).text(place).put('\n');
    }
  }

  private void defineCounters() {
    for (int i = 0; i < definitions.counters().size(); i++) {
      Counter counter = definitions.counters().get(i);
      int integer = counter.type() == ValueType.SIGNED ? SIGNED_COUNTER : 0;
      int type =
          counter.type() == ValueType.DOUBLE || counter.scale() != 1 ? DOUBLE_COUNTER : integer;
      out.text(i == 0 ? "DCG1NM\"Counters\"\n" : "").text("DCNT").hex(i + 1).text("G1");
      name(counter.name()).put('P');
      out.hex((counter.accumulates() ? 0 : 1) | counter.scope().ordinal() << 2 | type);
      out.put('U').text(quoted(counter.unit())).put('\n');
    }
  }

  private static String nameOf(MpiOperation operation) {
    String name = operation == MpiOperation.BROADCAST ? "BCAST" : operation.name();
    return operation == MpiOperation.OTHER
        ? "Other"
        : "MPI_" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  /** Unknown, a barrier, one to all, all to one, or all to all. */
  private static int kindOf(MpiOperation operation) {
    return switch (operation) {
      case OTHER -> 0;
      case BARRIER -> 1;
      case BROADCAST, SCATTER, SCATTERV -> 2;
      case GATHER, GATHERV, REDUCE -> 3;
      default -> 4;
    };
  }

  static int keyType(ValueType type) {
    return type == ValueType.DOUBLE ? DOUBLE : type == ValueType.SIGNED ? SIGNED : UNSIGNED;
  }

  private ByteOutput named(String keyword, int id, String name) {
    out.text(keyword).hex(id);
    return name(name);
  }

  private ByteOutput name(String name) {
    String written = quoted(name);
    losses.add(Loss.Kind.NAMES, written.equals('"' + name + '"') ? 0 : 1);
    return out.text("NM").text(written);
  }

  /** Strings have no escapes. */
  static String quoted(String text) {
    String line = Names.cut(text, LONGEST_NAME).replace('\n', ' ').replace('\r', ' ');
    return '"' + line.replace('\0', ' ').replace('"', '\'') + '"';
  }

  int key(AttributeKey key) {
    return keys.id(key);
  }

  /** The file that a label names, or 0. */
  int file(long label) {
    String name = label < 0 ? "" : definitions.labels().get((int) label);
    return name.isEmpty() ? 0 : files.id(name);
  }

  /** The source location that a label names as "file:line". Threads that race find the same. */
  int source(int label) {
    if (sourceOfLabel[label] == 0) {
      String text = definitions.labels().get(label);
      Matcher parts = FILE_AND_LINE.matcher(text);
      sourceOfLabel[label] =
          sources.id(
              parts.matches()
                  ? new SourceLocation(parts.group(1), Integer.parseInt(parts.group(2)))
                  : new SourceLocation(text, 0));
    }
    return sourceOfLabel[label];
  }
}
