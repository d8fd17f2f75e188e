package io.rankline.analysis;

import java.util.List;

/**
 * Ranks that divide their time alike.
 *
 * @param ranks rising
 * @param typicalRank the one that the others were held against
 * @param usefulShare the mean part of the range that they compute
 * @param region the work in which they differ most from the largest group; for that group itself,
 *     its main work. It can be {@link Trace#NO_REGION}.
 * @param differenceSeconds how much longer each spends there; 0 for the largest group
 * @param text the same in a sentence
 */
public record RankGroup(
    List<Integer> ranks,
    int typicalRank,
    double usefulShare,
    int region,
    double differenceSeconds,
    String text) {}
