package io.rankline.analysis;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import io.rankline.analysis.Namesakes.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.Test;

/** Which spellings of a region's name are one function. */
public class NamesakesTest {
  private static List<Name> names(boolean mpi, String... texts) {
    return Arrays.stream(texts).map(text -> new Name(text, mpi)).toList();
  }

  private static void assertAllMatch(boolean mpi, String... spellings) {
    for (String one : spellings) {
      for (String other : spellings) {
        assertArrayEquals(
            one + " and " + other,
            new int[] {1},
            Namesakes.match(names(mpi, one), names(mpi, "MPI_Ibcast", other)));
      }
    }
  }

  @Test
  public void tracersSpellOneFunctionInManyWays() {
    assertAllMatch(
        true, "MPI_Bcast", "MPI_Bcast()  ", "mpi_bcast_", "BCAST", "PMPI_Bcast [libmpi.so.40]");
    assertAllMatch(
        false, "main", "int main(int, char**)", "int main(int, char **) C [{a.c} {3,1}-{9,1}]");
    assertAllMatch(false, "grid<int, 2>::at", "double grid<int, 2>::at(pair<int, int>) const");
    assertAllMatch(false, "SOLVE", "solve_");
  }

  @Test
  public void differentFunctionsStayApart() {
    assertArrayEquals(
        new int[] {-1, -1, -1, -1, -1, -1},
        Namesakes.match(
            names(false, "f(int)", "f(long)", "solve (coarse)", "a::run()", "send", "level [1]"),
            names(false, "f", "solve (fine)", "b::run()", "MPI_Send", "level [2]")));
  }

  @Test
  public void theClosestSpellingWins() {
    assertArrayEquals(
        new int[] {-1, 0},
        Namesakes.match(names(true, "PMPI_Send", "MPI_Send"), names(true, "MPI_Send()")));
    assertArrayEquals(
        new int[] {1, 0},
        Namesakes.match(
            names(false, "f(char*)", "f(int)"), names(false, "f(int)", "f(char *) [a.out]")));
  }

  @Test
  public void anyNamesFindThemselvesInAnyOrder() {
    Random random = new Random(7);
    String letters = "aA_ ()<>[].C";
    for (int round = 0; round < 200; round++) {
      List<Name> first = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(7), 0, 12).forEach(at -> text.append(letters.charAt(at)));
        first.add(new Name(text.toString(), round % 2 == 0));
      }
      first = first.stream().distinct().toList();
      List<Name> second = new ArrayList<>(first);
      Collections.shuffle(second, random);
      int half = second.size() / 2;
      int[] partners = Namesakes.match(first, second.subList(0, half));
      for (int i = 0; i < partners.length; i++) {
        int place = second.indexOf(first.get(i));
        assertEquals(place < half ? place : Namesakes.NONE, partners[i]);
      }
    }
  }
}
