package io.rankline.formats.picl;

import io.rankline.formats.input.TextLog;
import io.rankline.model.DefinitionsBuilder;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.TraceFormat;
import io.rankline.model.TraceReader;
import java.io.IOException;
import java.nio.file.Path;

/** A PICL file, old or new. The two share little but their name. */
public final class PiclFormat implements TraceFormat {
  @Override
  public String id() {
    return "picl";
  }

  @Override
  public boolean recognises(Path file, byte[] head) throws IOException {
    return TextLog.recognises(file, OldLines::new) || TextLog.recognises(file, NewLines::new);
  }

  @Override
  public TraceReader open(Path file, Problems problems, Progress progress) throws IOException {
    DefinitionsBuilder definitions = new DefinitionsBuilder(id());
    boolean isNew = TextLog.recognises(file, NewLines::new);
    definitions.property("Version", isNew ? "new PICL" : "old PICL");
    return isNew
        ? NewPicl.open(file, definitions, problems, progress)
        : OldPicl.open(file, definitions, problems, progress);
  }
}
