package io.rankline.analysis;

import io.rankline.formats.Formats;
import io.rankline.model.Definitions;
import io.rankline.model.Problems;
import io.rankline.model.Progress;
import io.rankline.model.Region;
import io.rankline.model.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The ids under which a {@code .thumb} file lists processes and functions. An OTF trace keeps its
 * own. Other formats may use 0, which means "none" here, so theirs are the indices plus 1.
 *
 * @param definitions of the trace
 */
public record ThumbnailIds(Definitions definitions) {
  /** The ids of the OTF trace that has a thumbnail's name, if there is one. It is not indexed. */
  public static Optional<ThumbnailIds> beside(Path thumbnail) throws TraceException {
    String stub = String.valueOf(thumbnail.getFileName()).replaceFirst("\\.[^.]*$", "");
    Path master = thumbnail.resolveSibling(stub + ".otf");
    if (!Files.exists(master)) {
      return Optional.empty();
    }
    Formats.Found found = Formats.find(master);
    try {
      return Optional.of(
          new ThumbnailIds(
              found
                  .format()
                  .open(found.file(), new Problems(), Progress.NONE)
                  .definitions()
                  .build()));
    } catch (IOException fault) {
      throw TraceException.from(master, fault);
    }
  }

  /** The region for each {@link #function} id. */
  public Map<Long, Region> regions() {
    Map<Long, Region> regions = new HashMap<>();
    for (int region = 0; region < definitions.regions().size(); region++) {
      regions.put(function(region), definitions.regions().get(region));
    }
    return regions;
  }

  /** The id of a location. */
  public long process(int location) {
    return isOtf() ? definitions.locations().get(location).id() : location + 1;
  }

  /** The id of a region. Further OTF functions of the same name have their own ids. */
  public long function(int region) {
    return isOtf() ? definitions.regions().get(region).id() : region + 1;
  }

  /** Whether a location has a row. In OTF, as with OTFAUX, only declared processes do. */
  public boolean hasRow(int location) {
    return !isOtf() || definitions.locations().get(location).declared();
  }

  boolean isOtf() {
    return definitions.format().equals("otf");
  }
}
