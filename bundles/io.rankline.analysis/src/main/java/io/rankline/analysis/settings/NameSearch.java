package io.rankline.analysis.settings;

import java.util.Locale;
import java.util.function.Predicate;

/** What a user types to find a region, a process or anything else by its name. */
public final class NameSearch {
  private NameSearch() {}

  /**
   * Accepts the names that hold the text, in any letter case, and also those that it matches as a
   * whole with {@code *} and {@code ?} as wildcards.
   */
  public static Predicate<String> of(String text) {
    String wanted = text.strip().toLowerCase(Locale.ROOT);
    return name -> {
      String lower = name.toLowerCase(Locale.ROOT);
      return lower.contains(wanted) || matches(wanted, lower);
    };
  }

  /** A regular expression would take ages on long C++ names with a few stars. */
  private static boolean matches(String wanted, String name) {
    int at = 0;
    int afterStar = -1;
    int swallowed = 0;
    for (int i = 0; i < name.length(); ) {
      if (at < wanted.length() && wanted.charAt(at) == '*') {
        afterStar = ++at;
        swallowed = i;
      } else if (at < wanted.length()
          && (wanted.charAt(at) == '?' || wanted.charAt(at) == name.charAt(i))) {
        at++;
        i++;
      } else if (afterStar >= 0) {
        at = afterStar;
        i = ++swallowed;
      } else {
        return false;
      }
    }
    return wanted.substring(at).chars().allMatch(letter -> letter == '*');
  }
}
