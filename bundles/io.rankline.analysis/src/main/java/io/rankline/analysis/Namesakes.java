package io.rankline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * Finds the regions of two traces that are one function, although tracers spell it differently.
 * Ever looser spellings are tried on what is left, and one that fits several regions of a trace,
 * such as overloads, matches none.
 */
final class Namesakes {
  static final int NONE = -1;

  record Name(String text, boolean isMpi) {}

  private static final List<Function<Name, String>> SPELLINGS =
      List.of(
          Name::text,
          name -> withoutPlace(name.text).replace(" ", ""),
          name -> bare(name.text),
          Namesakes::withoutMpiPrefix);

  private Namesakes() {}

  /** For each of the first names the index of its partner among the second, or {@link #NONE}. */
  static int[] match(List<Name> first, List<Name> second) {
    int[] partners = new int[first.size()];
    Arrays.fill(partners, NONE);
    boolean[] taken = new boolean[second.size()];
    for (Function<Name, String> spelling : SPELLINGS) {
      Map<String, List<Integer>> others = bySpelling(second, i -> !taken[i], spelling);
      bySpelling(first, i -> partners[i] == NONE, spelling)
          .forEach((spelt, own) -> {
            List<Integer> other = others.getOrDefault(spelt, List.of());
            if (own.size() == 1 && other.size() == 1) {
              partners[own.get(0)] = other.get(0);
              taken[other.get(0)] = true;
            }
          });
    }
    return partners;
  }

  private static Map<String, List<Integer>> bySpelling(
      List<Name> names, IntPredicate isLeft, Function<Name, String> spelling) {
    Map<String, List<Integer>> found = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      if (isLeft.test(i)) {
        found.computeIfAbsent(spelling.apply(names.get(i)), _ -> new ArrayList<>()).add(i);
      }
    }
    return found;
  }

  /** HPCToolkit adds " [libmpi.so]" to a name, and TAU " C [{main.c} {3,1}-{9,1}]". */
  private static String withoutPlace(String name) {
    String text = name.strip();
    int place = text.lastIndexOf(" [");
    boolean namesFile = place > 0 && text.endsWith("]") && text.indexOf('.', place) > 0;
    text = namesFile ? text.substring(0, place).strip() : text;
    return text.endsWith(") C") ? text.substring(0, text.length() - 2) : text;
  }

  /** Without parameters and result type, and without Fortran's letter case and underscores. */
  private static String bare(String name) {
    String text = withoutPlace(name);
    text = text.endsWith(") const") ? text.substring(0, text.lastIndexOf(' ')) : text;
    int parameters = text.endsWith(")") ? lastOutsideBrackets(text, '(') : NONE;
    // After a space, as in "solve (coarse)", the brackets are part of the name.
    if (parameters > 0 && text.charAt(parameters - 1) != ' ') {
      text = text.substring(0, parameters);
      text = text.substring(lastOutsideBrackets(text, ' ') + 1);
    }
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '_') {
      end--;
    }
    return text.substring(0, end).toLowerCase(Locale.ROOT);
  }

  private static int lastOutsideBrackets(String text, char wanted) {
    int depth = 0;
    for (int at = text.length() - 1; at >= 0; at--) {
      char letter = text.charAt(at);
      depth += letter == ')' || letter == '>' ? 1 : letter == '(' || letter == '<' ? -1 : 0;
      if (letter == wanted && depth == 0) {
        return at;
      }
    }
    return NONE;
  }

  /** MPE calls MPI_Bcast "BCAST", and a sampler sees it as PMPI_Bcast. */
  private static String withoutMpiPrefix(Name name) {
    return name.isMpi ? "mpi_" + bare(name.text).replaceFirst("^p?mpi_", "") : name.text;
  }
}
