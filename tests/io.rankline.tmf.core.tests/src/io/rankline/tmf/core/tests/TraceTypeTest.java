package io.rankline.tmf.core.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.rankline.tmf.core.IndexJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.tracecompass.tmf.core.exceptions.TmfTraceException;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceImportException;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.junit.Rule;
import org.junit.Test;

public class TraceTypeTest {
  @Rule public final OpenTraces traces = new OpenTraces();

  private static List<String> typesOf(Path path) throws TmfTraceImportException {
    return TmfTraceType.selectTraceType(path.toString(), null).stream()
        .map(TraceTypeHelper::getTraceTypeId)
        .toList();
  }

  @Test
  public void findsTheTypeOfAMainFileAndOfItsFolder() throws Exception {
    Path file = traces.write(OtfWriter.ring(2, 1));

    assertEquals(List.of("io.rankline.trace.otf"), typesOf(file));
    assertEquals(List.of("io.rankline.trace.otf"), typesOf(file.getParent()));
    assertEquals(16, traces.open(file.getParent()).getNbEvents());
  }

  @Test
  public void claimsNoOtherFileBesideATrace() throws Exception {
    Path folder = traces.write(OtfWriter.ring(2, 1)).getParent();
    Path log = Files.writeString(folder.resolve("kernel.log"), "12:00:01 started\n");
    Path font = Files.writeString(folder.resolve("serif.otf"), "OTTO\0\n\0\0\0\3");

    assertEquals(List.of(), typesOf(log));
    assertEquals(List.of(), typesOf(font));
    assertFalse(TmfTraceType.isDirectoryTrace(folder.toString()));
  }

  @Test
  public void namesTheFileThatCannotBeOpened() throws Exception {
    Path empty = traces.newFile("empty.otf").toPath();

    String shown = assertThrows(TmfTraceException.class, () -> traces.open(empty)).toString();

    assertTrue(shown, shown.startsWith(empty + ": "));
  }

  @Test
  public void indexingIsAUserJobThatCanBeCancelled() throws Exception {
    Path file = traces.write(OtfWriter.ring(4, 1000));
    IJobChangeListener pressCancel =
        new JobChangeAdapter() {
          @Override
          public void aboutToRun(IJobChangeEvent event) {
            if (event.getJob() instanceof IndexJob job && job.isUser()) {
              job.cancel();
            }
          }
        };

    Job.getJobManager().addJobChangeListener(pressCancel);
    try {
      assertThrows(OperationCanceledException.class, () -> traces.open(file));
    } finally {
      Job.getJobManager().removeJobChangeListener(pressCancel);
    }
    assertEquals(32_000, traces.open(file).getNbEvents());
  }
}
