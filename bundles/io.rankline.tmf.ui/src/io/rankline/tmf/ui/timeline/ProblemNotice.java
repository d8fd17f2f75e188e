package io.rankline.tmf.ui.timeline;

import io.rankline.tmf.core.RanklineAnalysis;
import io.rankline.tmf.ui.common.Texts;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.PlatformUI;

/** The line above the timeline that names the trace's problems. It is hidden if there are none. */
final class ProblemNotice {
  private final CLabel label;

  ProblemNotice(Composite parent) {
    label = new CLabel(parent, SWT.NONE);
    label.setImage(
        PlatformUI.getWorkbench().getSharedImages().getImage(ISharedImages.IMG_OBJS_WARN_TSK));
    show(List.of());
  }

  void show(List<RanklineAnalysis> analyses) {
    String problems =
        analyses.stream()
            .flatMap(analysis -> analysis.source().queries().info().problems().stream())
            .map(Texts::problem)
            .collect(Collectors.joining(" · "));
    label.setText("Problems in this trace: " + problems + ". The Summary view says where.");
    label.setVisible(!problems.isEmpty());
    GridDataFactory.fillDefaults().grab(true, false).exclude(problems.isEmpty()).applyTo(label);
    label.requestLayout();
  }
}
