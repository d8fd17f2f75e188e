package io.rankline.tmf.core.tests;

import io.rankline.tmf.core.RanklineEvent;
import io.rankline.tmf.core.RanklineTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfTraceException;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.synchronization.ITmfTimestampTransform;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.junit.rules.TemporaryFolder;

/** Writes traces, opens them as the workbench does, and closes them after the test. */
final class OpenTraces extends TemporaryFolder {
  private final List<RanklineTrace> opened = new ArrayList<>();

  Path write(OtfWriter writer) throws IOException {
    return writer.write(newFolder().toPath());
  }

  RanklineTrace open(Path path) throws TmfTraceException {
    return open(path, TimestampTransformFactory.getDefaultTransform());
  }

  RanklineTrace open(Path path, ITmfTimestampTransform transform) throws TmfTraceException {
    TmfTraceManager.getInstance();
    RanklineTrace trace = new RanklineTrace();
    opened.add(trace);
    trace.setTimestampTransform(transform);
    trace.initTrace(null, path.toString(), RanklineEvent.class, "run", "io.rankline.trace.otf");
    TmfSignalManager.dispatchSignal(new TmfTraceOpenedSignal(this, trace, null));
    return trace;
  }

  void closeAll() {
    for (RanklineTrace trace : opened) {
      TmfSignalManager.dispatchSignal(new TmfTraceClosedSignal(this, trace));
      trace.dispose();
    }
    opened.clear();
  }

  @Override
  protected void after() {
    closeAll();
    super.after();
  }
}
