package io.rankline.store.messages;

/**
 * The spilled sends or receives of one location.
 *
 * @param count the number of halves in all runs
 * @param directories the offset of each run's directory in the spill file of the shard
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Runs(int shard, int location, long count, long[] directories) {}
