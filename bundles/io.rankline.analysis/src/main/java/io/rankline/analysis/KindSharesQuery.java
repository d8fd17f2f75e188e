package io.rankline.analysis;

import io.rankline.model.RegionKind;
import java.util.List;

/** Adds up the spans of all locations in one row of pixels for each kind. */
final class KindSharesQuery {
  private KindSharesQuery() {}

  static KindShares run(Source source, Selection selection, int width) {
    List<Integer> locations = selection.locations().stream().filter(source::hasCalls).toList();
    int resolution = PixelShares.resolution(source, selection.on(locations), width, 1);
    double[][] shares = new double[RegionKind.values().length][width];
    for (PixelShares part :
        Cores.byLocations(
            source,
            locations,
            some -> {
              PixelShares row = new PixelShares(source, selection, width, resolution);
              some.forEach(row::add);
              return row;
            })) {
      for (int kind = 0; kind < shares.length; kind++) {
        part.addTo(shares[kind], kind, Math.max(1, locations.size()));
      }
    }
    return new KindShares(shares);
  }
}
