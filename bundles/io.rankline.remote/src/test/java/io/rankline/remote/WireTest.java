package io.rankline.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.gson.Gson;
import io.rankline.analysis.Thumbnail;
import io.rankline.analysis.settings.RemoteHosts;
import io.rankline.model.Progress;
import io.rankline.model.RemotePath;
import io.rankline.model.TraceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.zip.DeflaterOutputStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The encoding, and a far side that does not keep to it. */
public class WireTest {
  private static final Gson WIRE = Wire.gson(Path::toString, Path::of);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void picturesWithFewOrManyDifferentCellsArriveAsTheyWere() {
    SplittableRandom random = new SplittableRandom(1);
    for (int choices : new int[] {1, 8, 5000}) {
      int width = random.nextInt(100, 200);
      int[] regions = random.ints(40L * width, -1, choices).toArray();
      long[] shares = random.longs(regions.length, 0, choices).map(n -> n << 43).toArray();
      Thumbnail sent =
          new Thumbnail(width, Collections.nCopies(40, List.of(9, 2)), regions, shares);
      Thumbnail got = WIRE.fromJson(WIRE.toJson(sent), Thumbnail.class);
      assertEquals(List.of(9, 2), got.locations(39));
      for (int cell = 0; cell < regions.length; cell++) {
        assertEquals(regions[cell], got.region(cell / width, cell % width));
        assertEquals(shares[cell], got.shares(cell / width, cell % width));
      }
    }
  }

  @Test
  public void aPictureCannotClaimMoreCellsThanItBrings() {
    String claim = "{width:2000000000,rows:[[0]],regions:[0],shares:[0],cells:'#'}";
    assertThrows(IllegalArgumentException.class, () -> WIRE.fromJson(claim, Thumbnail.class));
  }

  @Test
  public void aMessageThatInflatesPastTheLimitIsRefused() throws IOException {
    ByteArrayInputStream small =
        new ByteArrayInputStream(frame("{id:'1',result:'" + "a".repeat(3 << 20) + "'}"));
    Channel channel =
        new Channel(small, OutputStream.nullOutputStream(), WIRE, Void.class, 1 << 20);
    assertEquals(
        "a message is longer than the limit of 1 MiB",
        assertThrows(IOException.class, channel::read).getMessage());
  }

  @Test
  public void theShapeFollowsFieldsAtAnyDepth() {
    record Inner(int value) {}
    record Outer(List<Optional<Inner[]>> all) {}
    String whole = Protocol.shape(List.of(Outer.class), Set.of());
    assertEquals(whole, Protocol.shape(List.of(Outer.class, Inner.class), Set.of()));
    assertNotEquals(whole, Protocol.shape(List.of(Inner.class), Set.of()));
  }

  @Test
  public void whateverTheFarSideSendsEndsInOneLine() throws IOException {
    assertRefused(
        ByteBuffer.allocate(4).putInt(Integer.MAX_VALUE).array(), "longer than the limit");
    assertRefused(new byte[] {0, 0, 0, 2, 1, 2}, "a message is damaged");
    assertRefused(new byte[] {0, 0, 0, 9, 1}, "the link to far was lost");
    assertRefused(frame("[".repeat(100_000)), "a message is damaged");
    assertRefused(frame("{id:'5',method:'open',params:{}}"), "a message was not asked for");
    assertRefused(frame("{id:'1',error:{code:1,message:'a\\u001b[2J\\nb'}}"), "a [2J b");
  }

  /** The far side waits for the first request, and then sends the bytes. */
  private void assertRefused(byte[] bytes, String words) throws IOException {
    Path greeting = Files.write(folder.newFile().toPath(), Protocol.greeting());
    Path rest = Files.write(folder.newFile().toPath(), bytes);
    String script = "read a; read b; read c; cat \"$0\"; head -c 1 >/dev/null; cat \"$1\"";
    Ssh ssh =
        new Ssh(
            List.of("sh", "-c", script, greeting.toString(), rest.toString()),
            Map.of(),
            Optional.empty(),
            new RemoteHosts(folder.getRoot().toPath()),
            _ -> {});
    RemotePath address = new RemotePath("", "far", 0, "/t");
    String message =
        assertThrows(TraceException.class, () -> RemoteTrace.open(address, ssh, Progress.NONE))
            .getMessage();
    assertTrue(message, message.startsWith("ssh://far/t: ") && message.contains(words));
  }

  private static byte[] frame(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream deflating = new DeflaterOutputStream(bytes)) {
      deflating.write(text.getBytes(UTF_8));
    }
    return ByteBuffer.allocate(4 + bytes.size())
        .putInt(bytes.size())
        .put(bytes.toByteArray())
        .array();
  }
}
