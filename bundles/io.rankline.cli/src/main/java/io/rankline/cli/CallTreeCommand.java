package io.rankline.cli;

import io.rankline.analysis.CallTree;
import io.rankline.cli.Column.Type;
import io.rankline.render.Units;
import java.util.List;
import org.apache.commons.cli.Option;

/** Lists the time by call path. */
final class CallTreeCommand extends QueryCommand {
  private static final int DEFAULT_PATHS = 1000;
  private static final int DEEPEST_INDENT = 40;

  @Override
  public String name() {
    return "calltree";
  }

  @Override
  public String summary() {
    return "Show the time spent in each call path";
  }

  @Override
  public String details() {
    return """
    Times are exact, and summed over the ranks. Where the paths are too many, those
    with the least time are left out, and their callers show that time as omitted.

    Examples:
      rankline calltree run/traces.otf2 --top 30
      rankline calltree run --from 2 --to 2.5 --ranks 0 --json
      rankline calltree run --hide-region 'std::*'
    """;
  }

  @Override
  List<Option> ownOptions() {
    return List.of(
        Arguments.valued(
            "top", "N", "list only the N paths with the most time (" + DEFAULT_PATHS + ")"));
  }

  @Override
  Query query(Arguments arguments, Console console) throws UsageException {
    int top = arguments.number("top", MOST_ROWS).orElse(DEFAULT_PATHS);
    return (result, view) -> {
      CallTree tree = view.trace().callTree(view.selection(), top);
      if (!tree.isComplete()) {
        console.note(
            "these are the "
                + Units.count(tree.nodes().size(), "path")
                + " with the most time; there are more");
      }
      result
          .fact("complete", "", Type.TEXT, tree.isComplete())
          .mainTable(table(tree, Names.ofRegions(view.trace())));
    };
  }

  private static Table table(CallTree tree, List<String> names) {
    Table table =
        new Table(
            "paths",
            new Column("id", "", Type.NUMBER),
            new Column("parent", "", Type.NUMBER),
            new Column("depth", "", Type.NUMBER),
            new Column("share", "Share", Type.SHARE),
            new Column("inclusive_s", "Inclusive", Type.SECONDS),
            new Column("exclusive_s", "Exclusive", Type.SECONDS),
            new Column("omitted_s", tree.isComplete() ? "" : "Omitted", Type.SECONDS),
            new Column("calls", "Calls", Type.COUNT),
            new Column("name", "", Type.TEXT),
            new Column("", "Call path", Type.TEXT));
    for (CallTree.Node node : tree.nodes()) {
      String name = names.get(node.region());
      String indent = "  ".repeat(Math.min(node.depth(), DEEPEST_INDENT) - 1);
      table.add(
          node.index(),
          node.parent(),
          node.depth(),
          tree.seconds() == 0 ? 0 : node.inclusiveSeconds() / tree.seconds(),
          node.inclusiveSeconds(),
          node.exclusiveSeconds(),
          node.omittedSeconds(),
          Table.orNull(node.calls()),
          name,
          indent + (node.depth() > DEEPEST_INDENT ? "[" + node.depth() + "] " : "") + name);
    }
    return table;
  }
}
