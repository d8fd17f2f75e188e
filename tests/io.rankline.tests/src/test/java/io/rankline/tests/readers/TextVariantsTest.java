package io.rankline.tests.readers;

import static io.rankline.tests.readers.Workspace.filesIn;
import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Trace;
import io.rankline.tests.writers.Run;
import io.rankline.tests.writers.TraceWriter;
import io.rankline.tests.writers.TraceWriters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.Test;
import org.junit.runners.Parameterized;

/** A text log as people keep it reads like the clean one. */
public class TextVariantsTest extends ReaderCase {
  private static final Run RUN = new Run(5, 2, 250);

  /** A blank that stands outside quotes, where it is part of a name. */
  private static final String BLANK = "(?m) (?=[^\"\n]*(\"[^\"\n]*\"[^\"\n]*)*$)";

  public TextVariantsTest(TraceWriter writer) {
    super(writer);
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<TraceWriter> writers() {
    return TraceWriters.all().stream().filter(TraceWriter::isText).toList();
  }

  private void assertReads(UnaryOperator<String> edit) throws IOException {
    Path folder = workspace.folder();
    Path main = writer.write(RUN, folder);
    for (Path file : filesIn(folder)) {
      Files.writeString(file, edit.apply(Files.readString(file)));
    }
    assertHolds(RUN, workspace.open(main), List.of());
  }

  @Test
  public void windowsLineEndsAndAByteOrderMark() throws IOException {
    assertReads(text -> "\uFEFF" + text.replace("\n", "\r\n"));
  }

  @Test
  public void oldMacLineEnds() throws IOException {
    assertReads(text -> text.replace('\n', '\r'));
  }

  @Test
  public void tabs() throws IOException {
    assertReads(text -> text.replaceAll(BLANK, "\t"));
  }

  @Test
  public void severalBlanksBetweenAndAroundFields() throws IOException {
    assertReads(text -> " " + text.replaceAll(BLANK, "   ").replace("\n", " \t\n  "));
  }

  @Test
  public void blankLines() throws IOException {
    assertReads(text -> "\n\n" + text.replace("0\n", "0\n\n \n") + "\n\n");
  }

  @Test
  public void commentLines() throws IOException {
    assertReads(
        text -> "# a remark\n".repeat(20) + text.replace("1\n", "1\n# 1 2 3 4 5 6\n") + "# end");
  }

  @Test
  public void titles() throws IOException {
    for (String title :
        List.of(
            "Run of 3 May", "2 ranks, déjà vu", "ENTER and LEAVE", "exported by hand\n=====\n")) {
      assertReads(text -> title + "\n" + text);
    }
  }

  @Test
  public void noFinalNewline() throws IOException {
    assertReads(String::stripTrailing);
  }

  @Test
  public void malformedLinesAreCountedWithTheFirstOnesNumber() throws IOException {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      Path folder = workspace.folder();
      Path main = writer.write(RUN, folder);
      Path file = filesIn(folder).get(0);
      List<String> lines = new ArrayList<>(Files.readAllLines(file));
      int index = lines.size() * 9 / 10;
      lines.add(index, "4 0 x?");
      lines.add(index + 30, "\0\0 srun: error: node down");
      Files.writeString(file, String.join(lineEnd, lines) + lineEnd);
      Trace trace = workspace.open(main);
      assertHolds(RUN, trace, List.of("malformed_record 2"));
      assertEquals(
          file.getFileName() + ", line " + (index + 1),
          trace.info().problems().get(0).firstPlace());
    }
  }
}
