package io.rankline.benchmarks;

import java.util.List;

/**
 * A format whose traces can be generated, and decoded by its reference library.
 *
 * @param generator writes a trace into a new folder, and prints the number of events
 * @param drain decodes a trace and does nothing else
 */
record Format(String name, String generator, List<String> flags, String mainFile, String drain) {
  static final Format OTF2 = new Format("otf2", "otf2-gen", List.of(), "traces.otf2", "otf2-drain");

  static final List<Format> ALL =
      List.of(
          OTF2,
          new Format("otf", "otf-gen", List.of(), "trace.otf", "otf-drain"),
          new Format("otf-z", "otf-gen", List.of("-z"), "trace.otf", "otf-drain"));
}
