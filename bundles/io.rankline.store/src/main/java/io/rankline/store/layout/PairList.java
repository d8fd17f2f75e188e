package io.rankline.store.layout;

/**
 * Where the pairs of locations that exchange messages are listed: for each, the sender and receiver
 * in eight bytes, and the top of its {@link MessageTree} in eight more.
 */
public record PairList(int shard, long offset, int count) {}
