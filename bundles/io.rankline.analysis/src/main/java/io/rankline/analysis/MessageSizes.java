package io.rankline.analysis;

import java.util.List;

/**
 * How large messages are.
 *
 * @param bins of bytes, from one power of two to the next, with one for 0; from the smallest
 *     message to the largest
 * @param unsized the messages whose size is not recorded, and which are in no bin
 */
public record MessageSizes(List<Bin> bins, long unsized) {}
