package io.rankline.formats.hpctoolkit;

import io.rankline.model.SourceLocation;
import io.rankline.model.TraceException;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the calling-context tree in {@code meta.db}. */
final class MetaDb {
  private static final int CONTEXT_BYTES = 32;
  private static final List<String> ENTRY_NAMES =
      List.of("<partial unwind>", "<program root>", "<thread root>");

  private static final int HAS_FUNCTION = 1;
  private static final int HAS_SOURCE = 2;
  private static final int HAS_POINT = 4;
  private static final int CALLED = 1;
  private static final int FUNCTION = 0;
  private static final int INSTRUCTION = 3;

  /** Contexts that follow each other, and the context of the frame around them. */
  private record Siblings(long from, long to, int frame) {}

  private final Path file;
  private final Section tree;
  private final Section strings;
  private final Section modules;
  private final Section files;
  private final Section functions;
  private final Long2ObjectOpenHashMap<String> texts = new Long2ObjectOpenHashMap<>();
  private final ContextTree contexts = new ContextTree();

  /** Paths are too deep for recursion. */
  private final Deque<Siblings> waiting = new ArrayDeque<>();

  private MetaDb(Path file) throws IOException {
    this.file = file;
    tree = Section.numbered(file, 3, "the tree");
    strings = Section.numbered(file, 4, "the strings");
    modules = Section.numbered(file, 5, "the modules");
    files = Section.numbered(file, 6, "the source files");
    functions = Section.numbered(file, 7, "the functions");
  }

  static Experiment read(Path file) throws IOException {
    MetaDb meta = new MetaDb(file);
    meta.readEntries();
    meta.readContexts();
    Section general = Section.numbered(file, 0, "the title");
    String title = general.text(general.u64(general.start()));
    return new Experiment(title, Experiment.NANOSECONDS, meta.contexts, kindNames(file));
  }

  private static Map<Integer, String> kindNames(Path file) throws IOException {
    Section section = Section.numbered(file, 1, "the names of levels");
    Map<Integer, String> names = new HashMap<>();
    long array = section.u64(section.start());
    for (int kind = 0; kind < section.u8(section.start() + 8); kind++) {
      names.put(kind, section.text(section.u64(array + (long) Long.BYTES * kind)));
    }
    return names;
  }

  private void readEntries() throws TraceException {
    long first = tree.u64(tree.start());
    int count = tree.u16(tree.start() + 8);
    int stride = tree.u8(tree.start() + 10);
    tree.checkArray(first, count, stride, CONTEXT_BYTES);
    for (int i = 0; i < count; i++) {
      long at = first + (long) i * stride;
      int type = tree.u16(at + 20);
      String name = type < ENTRY_NAMES.size() ? ENTRY_NAMES.get(type) : text(tree.u64(at + 24));
      queueChildren(at, contexts.frame(ContextTree.ROOT, tree.u32(at + 16), name, null));
    }
  }

  private void queueChildren(long at, int frame) throws TraceException {
    long bytes = tree.u64(at);
    if (bytes != 0) {
      long first = tree.u64(at + 8);
      tree.checkArray(first, bytes < 0 ? Long.MAX_VALUE : bytes, 1, 1);
      waiting.push(new Siblings(first, first + bytes, frame));
    }
  }

  private void readContexts() throws TraceException {
    int room = tree.bytes().limit() / CONTEXT_BYTES;
    while (!waiting.isEmpty()) {
      Siblings siblings = waiting.pop();
      for (long at = siblings.from(); at < siblings.to(); ) {
        if (--room < 0) {
          throw new TraceException(file, at, "a tree of contexts, but they form a loop");
        }
        queueChildren(at, context(at, siblings.frame()));
        at += CONTEXT_BYTES + (long) Long.BYTES * tree.u8(at + 23);
      }
    }
  }

  /** Adds a context, and returns the frame that its children lie in. */
  private int context(long at, int frame) throws TraceException {
    long id = tree.u32(at + 16);
    int flags = tree.u8(at + 20);
    int type = tree.u8(at + 22);
    long function = (flags & HAS_FUNCTION) == 0 ? 0 : tree.u64(at + CONTEXT_BYTES);
    long source = at + CONTEXT_BYTES + ((flags & HAS_FUNCTION) == 0 ? 0 : Long.BYTES);
    long point = source + ((flags & HAS_SOURCE) == 0 ? 0 : 2 * Long.BYTES);
    if (type == FUNCTION) {
      String name = function == 0 ? ContextTree.UNKNOWN : text(functions.u64(function));
      return contexts.frame(
          frame,
          id,
          tree.u8(at + 21) == CALLED ? name : ContextTree.INLINED + name,
          function == 0 ? null : source(functions, function + 24));
    }
    if (type == INSTRUCTION) {
      String name = (flags & HAS_POINT) == 0 ? ContextTree.UNKNOWN : instruction(point);
      return contexts.frame(frame, id, name, null);
    }
    contexts.place(frame, id, (flags & HAS_SOURCE) == 0 ? null : source(tree, source));
    return frame;
  }

  private String instruction(long point) throws TraceException {
    String module = ContextTree.lastPart(text(modules.u64(tree.u64(point) + 8)));
    return module + "@0x" + Long.toHexString(tree.u64(point + Long.BYTES));
  }

  /** The place that a pointer to a file and a line after it name. */
  private @Nullable SourceLocation source(Section section, long at) throws TraceException {
    long sourceFile = section.u64(at);
    return sourceFile == 0
        ? null
        : new SourceLocation(text(files.u64(sourceFile + 8)), (int) section.u32(at + Long.BYTES));
  }

  private String text(long pointer) throws TraceException {
    String text = pointer == 0 ? ContextTree.UNKNOWN : texts.get(pointer);
    if (text == null) {
      text = strings.text(pointer);
      texts.put(pointer, text);
    }
    return text;
  }
}
