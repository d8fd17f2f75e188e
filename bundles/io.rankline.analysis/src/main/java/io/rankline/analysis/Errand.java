package io.rankline.analysis;

/**
 * Queries that depend on each other's answers, for {@link Trace#run}. Where one is a record of
 * Rankline's own, it travels to a remote trace and costs one round trip, so its components and its
 * result must be plain data.
 *
 * @param <T> its result
 */
public interface Errand<T> {
  /** Makes the queries. */
  T runOn(Trace trace);
}
