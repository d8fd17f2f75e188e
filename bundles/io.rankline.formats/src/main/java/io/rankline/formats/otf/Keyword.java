package io.rankline.formats.otf;

import io.rankline.formats.input.TextInput;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** The keywords that begin a record, each with its short and its long spelling. */
enum Keyword {
  ENTER("E", "ENTER"),
  LEAVE("L", "LEAVE"),
  SEND("S", "SEND"),
  RECEIVE("R", "RECEIVE"),
  COUNTER("CNT", "COUNTER"),
  COLLECTIVE("COP", "COLLOP"),
  COLLECTIVE_BEGIN("COPB", "COLLOPBEGIN"),
  COLLECTIVE_END("COPE", "COLLOPEND"),
  PROCESS_BEGIN("PB", "PROCESSBEGIN"),
  PROCESS_END("PE", "PROCESSEND"),
  NO_OPERATION("N", "NOOP"),
  FILE_OPERATION("F", "FILEOP"),
  FILE_BEGIN("FA", "FILEOPBEGINNEW", "FB", "FILEOPBEGIN"),
  FILE_END("FF", "FILEOPENDNEW"),
  OLD_FILE_END("FE", "FILEOPEND"),
  PUT("T", "TRMAPUT", "U", "URMAPUTRE"),
  GET("G", "GRMAGET"),
  RMA_END("M", "MRMAEND"),
  KEY_VALUE("K", "KEY"),
  /** Restates what is open, and is no event. */
  SNAPSHOT(
      "TE TENTER TS TSEND TC TCOMMENT TOF TOPENFILE TBC TBEGINCOLLOP",
      "TBF TBEGINFILEOP TCOC TCOLLOPCOUNT TCNT TCOUNTER"),

  DEF_VERSION("DV", "DEFVERSION"),
  DEF_CREATOR("DCR", "DEFCREATOR"),
  DEF_RESOLUTION("DTR", "DEFTIMERRESOLUTION"),
  DEF_PROCESS("DP", "DEFPROCESS"),
  DEF_PROCESS_GROUP("DPG", "DEFPROCESSGROUP"),
  DEF_FUNCTION("DF", "DEFFUNCTION"),
  DEF_FUNCTION_GROUP("DFG", "DEFFUNCTIONGROUP"),
  DEF_COLLECTIVE("DCO", "DEFCOLLOP"),
  DEF_COUNTER("DCNT", "DEFCOUNTER"),
  DEF_SOURCE_LINE("DS", "DEFSCL"),
  DEF_SOURCE_FILE("DSF", "DEFSCLFILE"),
  DEF_FILE("DFL", "DEFFILE"),
  DEF_KEY("DK", "DEFKEYVALUE"),
  UNKNOWN;

  private static final Long2ObjectOpenHashMap<Keyword> BY_LETTERS = new Long2ObjectOpenHashMap<>();

  static {
    for (Keyword keyword : values()) {
      for (String spelling : keyword.spellings.split(" ", 0)) {
        long letters = 0;
        for (int i = 0; i < spelling.length(); i++) {
          letters = fold(letters, spelling.charAt(i));
        }
        BY_LETTERS.put(letters, keyword);
      }
    }
  }

  private final String spellings;

  Keyword(String... spellings) {
    this.spellings = String.join(" ", spellings);
  }

  static boolean isLetter(int character) {
    return character >= 'A' && character <= 'Z';
  }

  /** Reads a run of capitals, and the blanks after it. */
  static Keyword read(TextInput in) {
    return BY_LETTERS.getOrDefault(skip(in), UNKNOWN);
  }

  /** Moves past a run of capitals and the blanks after it, and returns the letters as a number. */
  static long skip(TextInput in) {
    long letters = 0;
    for (int next = in.peek(); isLetter(next); next = in.peek()) {
      letters = fold(letters, next);
      in.skip();
    }
    in.skipBlanks();
    return letters;
  }

  private static long fold(long letters, int next) {
    return letters * 27 + next - 'A' + 1;
  }
}
