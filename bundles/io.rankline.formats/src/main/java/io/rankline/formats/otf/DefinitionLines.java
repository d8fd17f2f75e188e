package io.rankline.formats.otf;

import io.rankline.formats.input.TextInput;
import io.rankline.model.ProblemKind;
import io.rankline.model.SourceLocation;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions as they stand in the files: any of them may name one that comes later. */
final class DefinitionLines {
  /**
   * The values of one line. They are taken by position, as versions spell the keywords between them
   * differently.
   */
  record Line(LongArrayList numbers, List<String> texts) {
    long id() {
      return number(0);
    }

    long number(int index) {
      return index < numbers.size() ? numbers.getLong(index) : 0;
    }

    String text(int index) {
      return index < texts.size() ? texts.get(index) : "";
    }
  }

  private final Map<Keyword, Map<Long, Line>> lines = new EnumMap<>(Keyword.class);

  void read(TextInput in) throws IOException {
    boolean begun = false;
    boolean whole = true;
    while (in.nextLine()) {
      boolean isRecord =
          (in.peek() == 'K' && in.peekSecond() < 'g')
              || (in.peek() == 'D' && Keyword.isLetter(in.peekSecond()));
      Keyword keyword = in.peek() == '#' ? Keyword.UNKNOWN : Keyword.read(in);
      // A title may stand above the first record, and records of unknown types anywhere.
      whole =
          keyword.name().startsWith("DEF_")
              ? readValues(keyword, in)
              : isRecord || !begun || in.peek() == '#';
      begun |= keyword.name().startsWith("DEF_");
      if (!whole && !in.inOpenLastLine()) {
        in.malformed();
      }
    }
    if (in.isCutOff() || (!whole && in.lastLineIsOpen())) {
      in.problem(ProblemKind.TRUNCATED_FILE);
    }
  }

  private boolean readValues(Keyword keyword, TextInput in) {
    Line line = new Line(new LongArrayList(), new ArrayList<>());
    while (!in.atLineEnd()) {
      int next = in.peek();
      if (TextInput.isHex(next)) {
        line.numbers().add(in.hex());
      } else if (next == '"') {
        in.skip();
        line.texts().add(in.textBehind(in.skipTo('"')));
        if (in.peek() != '"') {
          return false;
        }
        in.skip();
      } else if (Keyword.isLetter(next) || next == ',' || next == '.') {
        in.skip();
      } else {
        return false;
      }
    }
    lines.computeIfAbsent(keyword, _ -> new LinkedHashMap<>()).put(line.id(), line);
    return true;
  }

  /** The lines of one keyword, in the order of the files. */
  Collection<Line> all(Keyword keyword) {
    return lines.getOrDefault(keyword, Map.of()).values();
  }

  @Nullable Line find(Keyword keyword, long id) {
    return lines.getOrDefault(keyword, Map.of()).get(id);
  }

  /** The name that a definition gives an id; empty if there is none. */
  String name(Keyword keyword, long id) {
    Line line = find(keyword, id);
    return line == null ? "" : line.text(0);
  }

  @Nullable SourceLocation source(long id) {
    Line line = find(Keyword.DEF_SOURCE_LINE, id);
    String file = line == null ? "" : name(Keyword.DEF_SOURCE_FILE, line.number(1));
    return line == null || file.isEmpty() ? null : new SourceLocation(file, (int) line.number(2));
  }
}
