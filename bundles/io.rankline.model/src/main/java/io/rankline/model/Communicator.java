package io.rankline.model;

import java.util.List;

/**
 * A set of processes or threads that communicate.
 *
 * @param id the trace's own id
 * @param members the location index of each rank; -1 for a rank that the trace lacks. Empty for a
 *     communicator that holds only its caller.
 * @param remoteMembers the other side of an inter-communicator; else empty
 */
public record Communicator(
    long id, String name, List<Integer> members, List<Integer> remoteMembers) {}
