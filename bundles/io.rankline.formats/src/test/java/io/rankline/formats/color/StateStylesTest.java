package io.rankline.formats.color;

import static org.junit.Assert.assertEquals;

import io.rankline.model.Definitions;
import io.rankline.model.MpiOperation;
import io.rankline.model.Region;
import io.rankline.model.RegionKind;
import java.util.List;
import java.util.Optional;
import org.junit.Test;

public class StateStylesTest {
  private final StateStyles styles = new StateStyles();

  @Test
  public void namesAreThoseOfX11AndNotOfCss() {
    assertEquals(0x00ff00, X11Colors.rgb("green"));
    assertEquals(0xbebebe, X11Colors.rgb("gray"));
    assertEquals(0xb03060, X11Colors.rgb("maroon"));
    assertEquals(0xa020f0, X11Colors.rgb("purple"));
    assertEquals(0x000080, X11Colors.rgb("Navy Blue"));
    assertEquals(0xcd8500, X11Colors.rgb("orange3"));
    assertEquals(Definitions.NO_COLOR, X11Colors.rgb("no such colour"));
  }

  @Test
  public void digitsAreTheHighestBits() {
    assertEquals(0x30a070, X11Colors.rgb("#3a7"));
    assertEquals(0xff8001, X11Colors.rgb("#FF8001"));
    assertEquals(0x12569a, X11Colors.rgb("#123456789abc"));
  }

  @Test
  public void eachDefaultListAdvancesOnlyWhenItIsUsed() {
    List<Region> regions =
        List.of(":", "SkyBlue", "AliceBlue:   ", ":boxes", "unheard of:gray3").stream()
            .map(style -> styles.region(0, "state", style))
            .toList();
    assertEquals(
        List.of("red:2x2", "SkyBlue:gray", "AliceBlue:black", "blue:boxes", "green:gray3"),
        regions.stream().map(Region::style).toList());
    assertEquals(
        List.of(0xff0000, 0x87ceeb, 0xf0f8ff, 0x0000ff, 0x00ff00),
        regions.stream().map(Region::color).toList());
  }

  @Test
  public void bareNamesAreMpiCallsOnlyInLogsOfMpe() {
    assertEquals(Optional.of(MpiOperation.BROADCAST), styles.region(0, "BCAST", "").operation());
    assertEquals(
        Optional.of(MpiOperation.SEND_RECEIVE),
        styles.region(0, "SENDRECV_REPLAC", "").operation());
    assertEquals(RegionKind.MPI, styles.region(0, "COMM_RANK", "").kind());
    assertEquals(RegionKind.MPI, styles.region(0, "MPE_Irecv_waited", "").kind());
    assertEquals(RegionKind.COMPUTATION, styles.region(0, "test", "").kind());
    assertEquals(RegionKind.COMPUTATION, styles.region(0, "INIT", "").kind());
    assertEquals(RegionKind.COMPUTATION, Region.of(0, "GATHER", "", null).kind());
  }
}
