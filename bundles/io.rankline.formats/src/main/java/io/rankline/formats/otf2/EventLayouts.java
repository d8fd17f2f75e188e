package io.rankline.formats.otf2;

import io.rankline.model.Definitions;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.EventKind;
import io.rankline.model.EventType;
import io.rankline.model.MpiOperation;
import io.rankline.model.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of the events that need no more than to be read in order. */
final class EventLayouts {
  /**
   * A row is a record type, its name or standard kind, and its fields. A field is a compressed
   * integer, unless a letter says otherwise: b byte, i signed, m communicator, s string, w window,
   * h I/O handle, f I/O file, c calling context, o collective operation, g group, p I/O paradigm in
   * a byte. A field named "-" is dropped.
   */
  private static final String TABLE =
      """
      11|Measurement on or off|b:mode
      16|SEND_COMPLETE|request
      17|RECEIVE_POST|request
      20|REQUEST_TEST|request
      21|REQUEST_CANCEL|request
      22|COLLECTIVE_BEGIN|
      24|FORK|threads
      25|JOIN|
      26|OpenMP lock acquired|lock,order
      27|OpenMP lock released|lock,order
      28|OpenMP task created|task
      29|OpenMP task switch|task
      30|OpenMP task complete|task
      35|RMA window created|w:window
      36|RMA window destroyed|w:window
      37|RMA collective begin|
      38|RMA collective end|o:operation,level,w:window,root,sent,received
      39|RMA group sync|level,w:window,g:group
      40|RMA lock requested|w:window,remote,lock,b:type
      41|RMA lock acquired|w:window,remote,lock,b:type
      42|RMA lock tried|w:window,remote,lock,b:type
      43|RMA lock released|w:window,remote,lock
      44|RMA sync|w:window,remote,b:type
      45|RMA wait for change|w:window
      48|RMA atomic|w:window,remote,b:type,sent,received,id
      49|RMA complete, blocking|w:window,id
      50|RMA complete, non-blocking|w:window,id
      51|RMA test|w:window,id
      52|RMA complete, remote|w:window,id
      53|FORK|b:-,threads
      54|JOIN|
      55|TEAM_BEGIN|m:team
      56|TEAM_END|m:team
      57|Lock acquired|b:paradigm,lock,order
      58|Lock released|b:paradigm,lock,order
      59|Task created|m:team,creator,generation
      60|Task switch|m:team,creator,generation
      61|Task complete|m:team,creator,generation
      62|Thread created|m:contingent,sequence
      63|Thread begin|m:contingent,sequence
      64|Thread wait|m:contingent,sequence
      65|Thread end|m:contingent,sequence
      68|SAMPLE|c:context
      69|I/O handle created|h:handle,b:mode,creation flags,status flags
      70|I/O handle destroyed|h:handle
      71|I/O handle duplicated|h:old,h:new,status flags
      72|I/O seek|h:handle,i:offset,b:whence,result
      73|I/O flags changed|h:handle,status flags
      74|I/O file deleted|p:paradigm,f:file
      75|I/O begin|h:handle,b:mode,flags,bytes,id
      76|I/O test|h:handle,id
      77|I/O issued|h:handle,id
      78|I/O complete|h:handle,bytes,id
      79|I/O cancelled|h:handle,id
      80|I/O lock acquired|h:handle,b:type
      81|I/O lock released|h:handle,b:type
      82|I/O lock tried|h:handle,b:type
      84|Program end|i:exit status
      87|Communicator created|m:communicator
      88|Communicator destroyed|m:communicator
      """;

  static final String BUFFER_FLUSH = "Buffer flush";
  static final String PARAMETER = "Parameter";
  static final String PROGRAM_BEGIN = "Program begin";
  static final String ARGUMENT = "argument";
  static final long UNDEFINED_SIGNED = Long.MIN_VALUE;
  private static final MpiOperation[] OPERATIONS = MpiOperation.values();

  private static final List<Row> ROWS = TABLE.lines().map(EventLayouts::parse).toList();
  private static final Map<String, Row> BY_NAME =
      ROWS.stream().collect(Collectors.toMap(Row::name, row -> row, (_, later) -> later));

  /** A row of the table. */
  record Row(int recordType, String name, String letters, List<EventType.Field> fields) {}

  /** How to read one type of record: a letter for each field, in upper case if it is dropped. */
  record Layout(int eventType, String letters) {}

  private final @Nullable Layout[] layouts = new Layout[256];
  private final int bufferFlush;
  private final int parameter;
  private final int programBegin;

  EventLayouts(DefinitionsBuilder definitions) {
    Map<String, EventKind> standard = new HashMap<>();
    for (EventKind kind : EventKind.values()) {
      standard.put(kind.name(), kind);
    }
    for (Row row : ROWS) {
      EventKind kind = standard.get(row.name);
      int type = kind != null ? kind.ordinal() : define(definitions, row.name, row.fields);
      layouts[row.recordType] = new Layout(type, row.letters);
    }
    bufferFlush =
        define(
            definitions, BUFFER_FLUSH, List.of(new EventType.Field("duration", ValueType.TICKS)));
    parameter = define(definitions, PARAMETER, List.of());
    programBegin =
        define(definitions, PROGRAM_BEGIN, List.of(new EventType.Field("name", ValueType.LABEL)));
  }

  private static Row parse(String row) {
    String[] cells = row.split("\\|", -1);
    StringBuilder letters = new StringBuilder();
    List<EventType.Field> fields = new ArrayList<>();
    for (String field : cells[2].isEmpty() ? new String[0] : cells[2].split(",", 0)) {
      char letter = field.indexOf(':') == 1 ? field.charAt(0) : 'n';
      letters.append(field.endsWith("-") ? Character.toUpperCase(letter) : letter);
      fields.add(new EventType.Field(field.substring(field.indexOf(':') + 1), typeOf(letter)));
    }
    return new Row(Integer.parseInt(cells[0]), cells[1], letters.toString(), fields);
  }

  static @Nullable Row named(String name) {
    return BY_NAME.get(name);
  }

  private static int define(
      DefinitionsBuilder definitions, String name, List<EventType.Field> fields) {
    EventKind kind = name.startsWith("I/O") ? EventKind.IO : EventKind.OTHER;
    return definitions.addEventType(
        new EventType(name, kind, List.copyOf(fields), Definitions.NO_COLOR));
  }

  private static ValueType typeOf(char letter) {
    return switch (letter) {
      case 'i' -> ValueType.SIGNED;
      case 'm' -> ValueType.COMMUNICATOR;
      case 's' -> ValueType.LABEL;
      case 'c' -> ValueType.CONTEXT;
      case 'o' -> ValueType.OPERATION;
      default -> ValueType.NUMBER;
    };
  }

  /** The ordinal of the {@link MpiOperation} for OTF2's number, whose order it keeps. */
  static int operation(int number) {
    return Math.min(MpiOperation.BARRIER.ordinal() + number, OPERATIONS.length - 1);
  }

  /** Reads a record's fields into {@code into}, and returns how many it kept. */
  static int read(Layout layout, Records in, LocalIds ids, long[] into) {
    int count = 0;
    for (int i = 0; i < layout.letters().length(); i++) {
      char letter = layout.letters().charAt(i);
      into[count] =
          switch (letter) {
            case 'b', 'B', 'p' -> in.u8();
            case 'm' -> ids.communicator(in.id());
            case 's' -> ids.string(in.id());
            case 'w' -> ids.global(LocalDefinitions.WINDOW, in.number());
            case 'h' -> ids.global(LocalDefinitions.IO_HANDLE, in.number());
            case 'f' -> ids.global(LocalDefinitions.IO_FILE, in.number());
            case 'c' -> ids.context(in.id());
            case 'o' -> operation(in.u8());
            default -> in.number();
          };
      // Only an exit status, which is the last field, can be an undefined signed number.
      count += letter >= 'a' && (letter != 'i' || into[count] != UNDEFINED_SIGNED) ? 1 : 0;
    }
    return count;
  }

  @Nullable Layout of(int recordType) {
    return layouts[recordType];
  }

  int bufferFlush() {
    return bufferFlush;
  }

  int parameter() {
    return parameter;
  }

  int programBegin() {
    return programBegin;
  }
}
