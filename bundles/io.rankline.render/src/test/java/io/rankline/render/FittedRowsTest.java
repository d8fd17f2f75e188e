package io.rankline.render;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.Test;

public class FittedRowsTest {
  @Test
  public void rowsFillTheHeightInOrderAndEachOutlierHasItsOwn() {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      int count = 1 + random.nextInt(1 << random.nextInt(13));
      Box plot = new Box(0, 7, 100, 100 + random.nextInt(600));
      List<Integer> shown = new ArrayList<>(IntStream.range(0, count).boxed().toList());
      Collections.shuffle(shown, random);
      List<Integer> outliers =
          List.copyOf(shown.subList(0, Math.min(count / 10, random.nextInt(12))));
      Collections.shuffle(shown, random);

      Rows rows = new FittedRows(shown, outliers, plot, count).rows();

      assertEquals(shown, rows.shown());
      assertTrue(rows.at(plot.bottom() - 1).isPresent() && rows.at(plot.bottom()).isEmpty());
      for (int location : shown) {
        List<Integer> there = rows.at((int) rows.middle(location)).orElseThrow().locations();
        assertTrue(there.contains(location));
        assertTrue(there.size() == 1 || !outliers.contains(location));
      }
    }
  }
}
