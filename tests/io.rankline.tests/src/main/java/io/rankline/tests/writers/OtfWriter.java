package io.rankline.tests.writers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** Writes OTF. */
public record OtfWriter(Form form, int ranksPerStream) implements TraceWriter {
  /** The spelling of keywords, and whether the streams are compressed. */
  public enum Form {
    SHORT,
    LONG,
    ZLIB
  }

  @Override
  public String format() {
    return "otf";
  }

  @Override
  public boolean isText() {
    return form != Form.ZLIB;
  }

  @Override
  public boolean marksItsEnd() {
    return form == Form.ZLIB;
  }

  @Override
  public Path write(Run run, Path folder) throws IOException {
    Path file = folder.resolve("run.otf");
    List<TextOutput> streams = new ArrayList<>();
    try (TextOutput master = new TextOutput(file)) {
      for (int first = 0; first < run.ranks(); first += ranksPerStream) {
        streams.add(open(folder, streams.size() + 1, "events"));
        master.hex(streams.size()).put(":");
        for (int rank = first; rank < Math.min(first + ranksPerStream, run.ranks()); rank++) {
          master.put(rank == first ? "" : ",").hex(rank + 1);
        }
        master.endLine();
      }
      writeDefinitions(run, folder);
      run.replay(new Events(this, streams));
    } finally {
      for (TextOutput stream : streams) {
        stream.close();
      }
    }
    return file;
  }

  private String word(String brief, String full) {
    return form == Form.LONG ? full : brief;
  }

  private void writeDefinitions(Run run, Path folder) throws IOException {
    String name = word("NM\"", " NAME \"");
    try (TextOutput out = open(folder, 0, "def")) {
      out.put(word("DTR", "DEFTIMERRESOLUTION ")).hex(1_000_000).endLine();
      out.put(word("DFG1", "DEFFUNCTIONGROUP 1") + name + "Application\"").endLine();
      out.put(word("DFG2", "DEFFUNCTIONGROUP 2") + name + "MPI\"").endLine();
      for (State state : State.values()) {
        out.put(word("DF", "DEFFUNCTION "))
            .hex(state.ordinal() + 9)
            .put(word("G", " GROUP "))
            .hex(state.isMpi() ? 2 : 1);
        out.put(name + state.label() + "\"").endLine();
      }
      for (int rank = 0; rank < run.ranks(); rank++) {
        out.put(word("DP", "DEFPROCESS "))
            .hex(rank + 1)
            .put(name + "Rank " + rank + "\"")
            .endLine();
      }
    }
  }

  private TextOutput open(Path folder, int stream, String ending) throws IOException {
    String name = "run." + Integer.toHexString(stream) + "." + ending;
    if (form != Form.ZLIB) {
      return new TextOutput(folder.resolve(name));
    }
    return new TextOutput(
        new DeflaterOutputStream(Files.newOutputStream(folder.resolve(name + ".z")), true) {
          /** OTF's library flushes its streams, but never finishes them. */
          @Override
          public void finish() throws IOException {
            flush();
          }
        });
  }

  private record Events(OtfWriter writer, List<TextOutput> streams) implements Recorder {
    @Override
    public void call(int rank, long micros, State state, boolean enters) throws IOException {
      String keyword = enters ? writer.word("E", "ENTER ") : writer.word("L", "LEAVE ");
      // VampirTrace's leaves name no function.
      begin(rank, micros)
          .put(keyword)
          .hex(enters || rank % 2 == 0 ? state.ordinal() + 9 : 0)
          .endLine();
    }

    @Override
    public void message(int rank, long micros, boolean sends, int partner, int tag, int bytes)
        throws IOException {
      TextOutput out =
          begin(rank, micros).put(sends ? writer.word("S", "SEND ") : writer.word("R", "RECEIVE "));
      out.hex(partner + 1)
          .put(writer.word("L", " LEN "))
          .hex(bytes)
          .put(writer.word("T", " TAG "))
          .hex(tag);
      out.put(writer.word("C0", " COMM 0")).endLine();
    }

    private TextOutput begin(int rank, long micros) throws IOException {
      TextOutput out = streams.get(rank / writer.ranksPerStream());
      out.hex(micros).endLine();
      out.put("*").hex(rank + 1).endLine();
      return out;
    }
  }
}
