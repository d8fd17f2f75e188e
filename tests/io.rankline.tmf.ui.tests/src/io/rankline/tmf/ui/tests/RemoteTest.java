package io.rankline.tmf.ui.tests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeNotNull;

import io.rankline.analysis.Call;
import io.rankline.analysis.Clocks;
import io.rankline.analysis.PlacedCall;
import io.rankline.model.RemotePath;
import io.rankline.remote.RemoteTrace;
import io.rankline.tmf.core.tests.OtfWriter;
import io.rankline.tmf.ui.Commands;
import io.rankline.tmf.ui.TraceOpener;
import io.rankline.tmf.ui.common.Item;
import io.rankline.tmf.ui.common.ViewState;
import io.rankline.tmf.ui.common.ViewStates;
import io.rankline.tmf.ui.details.DetailsView;
import io.rankline.tmf.ui.timeline.TimelineView;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.junit.Rule;
import org.junit.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** A trace in another process, which a script in place of ssh starts. */
public class RemoteTest {
  private static final String FAR_BUNDLES = ".*(rankline|gson|fastutil|fastcsv|lsp4j).*";

  @Rule public final Workbench workbench = new Workbench();

  @Test
  public void aRemoteTraceIsShownAndKeepsItsEditsThroughALostLink() throws IOException {
    assumeNotNull(System.getenv("RANKLINE_SSH"));
    Path pid = workbench.newFile().toPath();
    writeSsh(pid);
    Path file = workbench.newFile("run.alog").toPath();
    Files.writeString(
        file,
        "-3 0 0 2 0 0\n-13 0 1 2 0 0 red:gray work\n1 0 0 0 0 10\n1 1 0 0 0 10\n2 0 0 0 0 60\n2 1 0 0 0 90\n");
    RemotePath address = new RemotePath("", "cluster", 0, file.toString());
    TraceOpener.open(address);
    Workbench.await("the trace", () -> ViewStates.active().isPresent());
    Workbench.settle();
    ViewState state = Workbench.state();
    assertEquals(address, state.trace().info().file());
    RemoteTrace link = state.source().remote().orElseThrow();
    assertTrue("the views have asked", link.cost().roundTrips() > 2);

    Clocks edited = Clocks.RECORDED.with(List.of(1), clock -> clock.offset(20_000));
    state.setClocks(edited);
    Workbench.settle();
    ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow().destroyForcibly();
    Workbench.await("the notice", () -> shows("The link is lost") && shows("cluster was lost"));

    Commands.run("reconnect");
    Workbench.await("the link", () -> !shows("The link is lost") && !shows("cluster was lost"));
    Workbench.settle();
    assertEquals(edited, state.clocks());
    assertEquals(100_001, state.everything().toNanos());
    assertNotEquals("the views have asked again", 1, link.cost().roundTrips());
    state.editClocks(edits -> edits.markSaved(edited));
  }

  @Test
  public void aRemoteCallNamesItsSourceAndSaveAsIsRefused() throws Exception {
    assumeNotNull(System.getenv("RANKLINE_SSH"));
    writeSsh(workbench.newFile().toPath());
    Path file = workbench.write(OtfWriter.ring(2, 1).definedIn("/scratch/run/solver.c", 2));
    TraceOpener.open(new RemotePath("", "cluster", 0, file.toString()));
    Workbench.await("the trace", () -> ViewStates.active().isPresent());

    Item call = new Item.OfCall(new PlacedCall(0, 1, new Call(0, 0, 7_000)));
    Workbench.state().pick(Optional.of(call));
    assertEquals(Optional.empty(), Workbench.show(DetailsView.ID).explanation());
    String details = Workbench.widgets(DetailsView.ID, StyledText.class).get(0).getText();
    assertTrue(details, details.contains("solver.c:2 (not found)"));

    User.inDialog(
        "Save Trace As",
        () -> User.command("saveAs"),
        dialog -> assertTrue(User.reads(dialog), User.reads(dialog).contains("A remote trace")));
  }

  private static boolean shows(String words) {
    return Stream.concat(
            Workbench.widgets(TimelineView.ID, Link.class).stream()
                .filter(Link::isVisible)
                .map(Link::getText),
            Workbench.widgets(TimelineView.ID, Label.class).stream()
                .filter(Label::isVisible)
                .map(Label::getText))
        .anyMatch(text -> text.contains(words));
  }

  private void writeSsh(Path pid) throws IOException {
    List<String> classPath = new ArrayList<>();
    for (Bundle bundle :
        FrameworkUtil.getBundle(FileLocator.class).getBundleContext().getBundles()) {
      if (bundle.getSymbolicName().matches(FAR_BUNDLES)) {
        File place = FileLocator.getBundleFileLocation(bundle).orElseThrow();
        classPath.addAll(List.of(place.toString(), place + "/*", place + "/target/classes"));
      }
    }
    String script =
        String.join(
            "' '",
            "#!/bin/sh\necho $$ >'"
                + pid
                + "'\nexec '"
                + System.getProperty("java.home")
                + "/bin/java",
            "-cp",
            String.join(File.pathSeparator, classPath),
            FarProgram.class.getName(),
            workbench.newFolder() + "'\n");
    Path ssh = Files.writeString(Path.of(System.getenv("RANKLINE_SSH")), script);
    assertTrue(ssh.toFile().setExecutable(true));
  }
}
