package io.rankline.formats.hpctoolkit;

import io.rankline.model.CallingContext;
import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import io.rankline.model.RegionNames;
import io.rankline.model.SourceLocation;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects the calling contexts of a database. A loop or a line is no frame, so its context has the
 * path of the frame around it, and only its own id and place.
 */
final class ContextTree {
  /** In place of a context: outside all frames. */
  static final int ROOT = -1;

  /** The id of a frame that no sample can name. */
  static final long NO_ID = -1;

  /** What the name of an inlined frame begins with. */
  static final String INLINED = "[I] ";

  static final String UNKNOWN = "<unknown>";

  /** Calls into MPI and operations of a GPU, as opposed to a program that is named "mpi_test". */
  private static final Pattern LIBRARY_ENTRY = Pattern.compile("P?MPI_[A-Z][a-z]|pmpi_|<gpu ");

  /** The frames of one name. Samples fall deep inside MPI, where names say nothing of it. */
  private static final class Function {
    private final int index;
    private final String name;
    private final @Nullable SourceLocation source;
    private final RegionKind kind;
    private final boolean entersLibrary;

    /** The kind of the library that all its frames lie in, or else computation. */
    private RegionKind library;

    Function(int index, String name, @Nullable SourceLocation source, RegionKind library) {
      this.index = index;
      this.name = name;
      this.source = source;
      this.library = library;
      String plain = name.startsWith(INLINED) ? name.substring(INLINED.length()) : name;
      kind = RegionNames.kindOf(plain, "");
      entersLibrary = LIBRARY_ENTRY.matcher(plain).lookingAt();
    }

    Region region() {
      RegionKind shown = kind == RegionKind.COMPUTATION ? library : kind;
      return new Region(index, name, shown.label(), shown, source, Definitions.NO_COLOR, "");
    }
  }

  private final Map<String, Function> byName = new HashMap<>();
  private final List<Function> functions = new ArrayList<>();
  private final List<CallingContext> contexts = new ArrayList<>();
  private final List<RegionKind> libraries = new ArrayList<>();
  private final Int2IntOpenHashMap byId = new Int2IntOpenHashMap();
  private final Map<String, String> fileNames = new HashMap<>();

  /** Adds a frame below a context, and returns its own. */
  int frame(int parent, long id, String name, @Nullable SourceLocation source) {
    RegionKind library = parent == ROOT ? RegionKind.COMPUTATION : libraries.get(parent);
    Function function = byName.get(name);
    if (function == null) {
      function = new Function(functions.size(), name, source, library);
      byName.put(name, function);
      functions.add(function);
    } else if (function.library != library) {
      function.library = RegionKind.COMPUTATION;
    }
    return add(
        new CallingContext(id, parent, function.index, null),
        function.entersLibrary ? function.kind : library);
  }

  /** Adds a loop or a line in the frame of a context. */
  void place(int frame, long id, @Nullable SourceLocation source) {
    int within = frame == ROOT ? frame(ROOT, NO_ID, UNKNOWN, null) : frame;
    CallingContext around = contexts.get(within);
    // There can be millions, and the function has the whole path.
    SourceLocation brief =
        source == null
            ? null
            : new SourceLocation(
                fileNames.computeIfAbsent(source.file(), ContextTree::lastPart), source.line());
    add(new CallingContext(id, around.parent(), around.region(), brief), libraries.get(within));
  }

  private int add(CallingContext context, RegionKind library) {
    if (context.id() != NO_ID) {
      byId.put((int) context.id(), contexts.size());
    }
    contexts.add(context);
    libraries.add(library);
    return contexts.size() - 1;
  }

  static String lastPart(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /**
   * Defines the regions and contexts, and returns the context of each id. The map's default value
   * is the context for ids that the tree lacks.
   */
  Int2IntMap define(DefinitionsBuilder definitions) {
    if (!byId.containsKey(0)) {
      frame(ROOT, 0, "<no activity>", null);
    }
    byId.defaultReturnValue(frame(ROOT, NO_ID, UNKNOWN, null));
    functions.forEach(function -> definitions.addRegion(function.region()));
    contexts.forEach(definitions::addContext);
    return byId;
  }
}
