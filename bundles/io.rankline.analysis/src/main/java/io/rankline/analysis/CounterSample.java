package io.rankline.analysis;

/** One recorded value of a counter, in the counter's unit. */
public record CounterSample(long nanos, double value) {}
