package io.rankline.tests.writers;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A node of HPCToolkit's calling-context tree, which writes itself as meta.db or as XML. */
public final class HpcContext {
  /** The names of the levels of a tuple, by their number. */
  static final List<String> LEVELS = List.of("SUMMARY", "NODE", "RANK", "THREAD", "GPUSTREAM");

  private static final int CONTEXT_BYTES = 48;

  private enum Kind {
    ROOT,
    CALL,
    INLINED,
    LOOP,
    LINE
  }

  private final List<HpcContext> all;
  private final Kind kind;
  private final String name;
  private final int id;
  private final Map<String, HpcContext> children = new LinkedHashMap<>();

  private HpcContext(List<HpcContext> all, Kind kind, String name) {
    this.all = all;
    this.kind = kind;
    this.name = name;
    id = all.size();
    all.add(this);
  }

  /** An empty tree. A sample of the root, whose id is 0, is idleness. */
  public static HpcContext root() {
    return new HpcContext(new ArrayList<>(), Kind.ROOT, "");
  }

  /** The id that samples name it by. */
  public int id() {
    return id;
  }

  /** The function that this calls. */
  public HpcContext call(String function) {
    return child(Kind.CALL, function);
  }

  /** The function that is inlined here. */
  public HpcContext inlined(String function) {
    return child(Kind.INLINED, function);
  }

  /** The loop at a line of solver.c. */
  public HpcContext loop(int line) {
    return child(Kind.LOOP, Integer.toString(line));
  }

  /** A line of solver.c. In XML, only lines can be sampled. */
  public HpcContext line(int line) {
    return child(Kind.LINE, Integer.toString(line));
  }

  private HpcContext child(Kind childKind, String childName) {
    return children.computeIfAbsent(
        childKind.ordinal() + childName, _ -> new HpcContext(all, childKind, childName));
  }

  private boolean isFrame() {
    return kind == Kind.CALL || kind == Kind.INLINED;
  }

  /** The tree as experiment.xml, with a DTD like those that trouble parsers. */
  String xml(String version) {
    StringBuilder out = new StringBuilder("<?xml version=\"1.0\"?>\n");
    out.append("<!DOCTYPE HPCToolkitExperiment [\n<!-- n = [name] -->\n]>\n");
    out.append("<HPCToolkitExperiment version=\"")
        .append(version)
        .append("\"><Header n=\"solver\"/>\n");
    for (int i = 0; i < LEVELS.size(); i++) {
      out.append("<Identifier i=\"" + i + "\" n=\"" + LEVELS.get(i) + "\"/>\n");
    }
    out.append(version.equals("2.0") ? "<TraceDB/>" : "<TraceDB u=\"1000000000\"/>");
    out.append("<File i=\"1\" n=\"src/solver.c\"/>\n");
    for (HpcContext frame : all.stream().filter(HpcContext::isFrame).toList()) {
      out.append(
          "<Procedure i=\"" + frame.id + "\" n=\"" + frame.name.replace("<", "&lt;") + "\"/>\n");
    }
    out.append("<SecCallPathProfileData>\n");
    children.values().forEach(child -> child.appendXml(out));
    return out.append("</SecCallPathProfileData></HPCToolkitExperiment>\n").toString();
  }

  private void appendXml(StringBuilder out) {
    String tag =
        switch (kind) {
          case CALL -> "PF";
          case INLINED -> "Pr";
          case LOOP -> "L";
          default -> children.isEmpty() ? "S" : "C";
        };
    out.append("<" + tag + " i=\"" + -id + "\"");
    out.append(isFrame() ? " f=\"1\" n=\"" + id + "\"" : " it=\"" + id + "\" l=\"" + name + "\"");
    out.append(kind == Kind.INLINED ? " a=\"1\">" : ">");
    children.values().forEach(child -> child.appendXml(out));
    out.append("</" + tag + ">\n");
  }

  /** The start of a file of version 4. */
  static ByteBuffer startFile(String tag, int sections, int capacity) {
    ByteBuffer out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    out.put(("HPCTOOLKIT" + tag + "\4\0").getBytes(StandardCharsets.US_ASCII));
    return out.position(16 + 16 * sections);
  }

  /** Notes that a section reaches from an offset up to the position. */
  static void endSection(ByteBuffer out, int index, int start) {
    out.putLong(16 + 16 * index, out.position() - start).putLong(24 + 16 * index, start);
  }

  private static int text(ByteBuffer out, String text) {
    int start = out.position();
    out.put((text + "\0").getBytes(StandardCharsets.UTF_8));
    return start;
  }

  /** The tree as meta.db. The root's functions are its entries. */
  ByteBuffer meta() {
    ByteBuffer out = startFile("meta", 8, 1024 + 256 * all.size());
    int start = out.position();
    out.putLong(start + 8L);
    text(out, "solver");
    endSection(out, 0, start);
    start = out.position();
    out.putLong(start + 16L).putLong(LEVELS.size()).position(start + 16 + 8 * LEVELS.size());
    for (int i = 0; i < LEVELS.size(); i++) {
      out.putLong(start + 16 + 8 * i, text(out, LEVELS.get(i)));
    }
    endSection(out, 1, start);

    int path = text(out, "src/solver.c");
    int[] names =
        all.stream().mapToInt(node -> node.isFrame() ? text(out, node.name) : 0).toArray();
    endSection(out, 4, path);
    int source = out.position();
    out.putLong(0).putLong(path);
    endSection(out, 6, source);
    int functions = out.position();
    for (int function : names) {
      out.putLong(function).putLong(0).putLong(0).putLong(source).putLong(0);
    }
    endSection(out, 7, functions);

    start = out.position();
    out.putLong(start + 16L).putShort((short) children.size()).put((byte) CONTEXT_BYTES);
    int entry = out.position(start + 16).position();
    putChildren(out, functions, source);
    for (HpcContext child : children.values()) {
      out.putInt(entry + 20, 7).putLong(entry + 24, names[child.id]);
      entry += CONTEXT_BYTES;
    }
    endSection(out, 3, start);
    return out.put("_meta.db".getBytes(StandardCharsets.US_ASCII)).flip();
  }

  private void putChildren(ByteBuffer out, int functions, int source) {
    int at = out.position();
    out.position(at + CONTEXT_BYTES * children.size());
    for (HpcContext child : children.values()) {
      boolean frame = child.isFrame();
      out.putLong(at, (long) CONTEXT_BYTES * child.children.size()).putLong(at + 8, out.position());
      out.putInt(at + 16, child.id).put(at + 20, (byte) (frame ? 1 : 2));
      out.put(at + 21, (byte) (frame ? child.kind.ordinal() : 0));
      out.put(at + 22, (byte) (frame ? 0 : child.kind.ordinal() - 2)).put(at + 23, (byte) 2);
      out.putLong(at + 32, frame ? functions + 40L * child.id : source);
      out.putLong(at + 40, frame ? 0 : Integer.parseInt(child.name));
      child.putChildren(out, functions, source);
      at += CONTEXT_BYTES;
    }
  }
}
