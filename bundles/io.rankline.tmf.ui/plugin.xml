<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.ui.views">
    <category id="io.rankline" name="Rankline"/>
    <view id="io.rankline.views.timeline" name="Timeline" category="io.rankline"
        class="io.rankline.tmf.ui.timeline.TimelineView" icon="icons/timeline.png"/>
    <view id="io.rankline.views.overview" name="Overview" category="io.rankline"
        class="io.rankline.tmf.ui.overview.OverviewView" icon="icons/overview.png"/>
    <view id="io.rankline.views.details" name="Details" category="io.rankline"
        class="io.rankline.tmf.ui.details.DetailsView" icon="icons/details.png"/>
    <view id="io.rankline.views.profile" name="Profile" category="io.rankline"
        class="io.rankline.tmf.ui.profile.ProfileView" icon="icons/profile.png"/>
    <view id="io.rankline.views.calltree" name="Call Tree" category="io.rankline"
        class="io.rankline.tmf.ui.profile.CallTreeView" icon="icons/calltree.png"/>
    <view id="io.rankline.views.histogram" name="Durations" category="io.rankline"
        class="io.rankline.tmf.ui.profile.HistogramView" icon="icons/histogram.png"/>
    <view id="io.rankline.views.communication" name="Messages" category="io.rankline"
        class="io.rankline.tmf.ui.messages.CommunicationView" icon="icons/communication.png"/>
    <view id="io.rankline.views.counters" name="Counters" category="io.rankline"
        class="io.rankline.tmf.ui.counters.CountersView" icon="icons/counters.png"/>
    <view id="io.rankline.views.findings" name="Findings" category="io.rankline"
        class="io.rankline.tmf.ui.findings.FindingsView" icon="icons/findings.png"/>
    <view id="io.rankline.views.compare" name="Compare" category="io.rankline"
        class="io.rankline.tmf.ui.findings.CompareView" icon="icons/compare.png"/>
    <view id="io.rankline.views.summary" name="Summary" category="io.rankline"
        class="io.rankline.tmf.ui.SummaryView" icon="icons/summary.png"/>
    <view id="io.rankline.views.legend" name="Legend" category="io.rankline"
        class="io.rankline.tmf.ui.legend.LegendView" icon="icons/legend.png"/>
    <view id="io.rankline.views.help" name="Help" category="io.rankline"
        class="io.rankline.tmf.ui.help.HelpView" icon="icons/help.png"/>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="io.rankline.commands" name="Rankline"/>
    <command id="io.rankline.commands.openExample" name="Open the Example" categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.openRemote" name="Open Remote Trace..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.reconnect" name="Reconnect" categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.openSession" name="Open Session..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.saveSession" name="Save Session..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.saveAs" name="Save Trace As..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.filter" name="Filter Ranks..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.clocks" name="Edit Clocks..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.rawTime" name="Switch Between Repaired and Raw Time" categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.compare" name="Compare with Another Trace..." categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
    <command id="io.rankline.commands.help" name="Rankline Help" categoryId="io.rankline.commands"
        defaultHandler="io.rankline.tmf.ui.Commands"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.tracecompass.rcp.ui.menu.file?after=org.eclipse.tracecompass.rcp.ui.menu.file.separator1">
      <command commandId="io.rankline.commands.openRemote"/>
      <command commandId="io.rankline.commands.openSession"/>
      <command commandId="io.rankline.commands.saveSession"/>
      <command commandId="io.rankline.commands.saveAs"/>
      <separator name="io.rankline.file" visible="true"/>
    </menuContribution>
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu?after=org.eclipse.tracecompass.rcp.ui.menu.file">
      <menu id="io.rankline.menu" label="Rankline" mnemonic="R">
        <command commandId="io.rankline.commands.filter"/>
        <command commandId="io.rankline.commands.clocks"/>
        <command commandId="io.rankline.commands.reconnect"/>
        <command commandId="io.rankline.commands.rawTime"/>
        <command commandId="io.rankline.commands.compare"/>
        <separator name="io.rankline.help" visible="true"/>
        <command commandId="io.rankline.commands.openExample"/>
        <command commandId="io.rankline.commands.help"/>
      </menu>
    </menuContribution>
  </extension>

  <extension point="io.rankline.tmf.core.login">
    <login class="io.rankline.tmf.ui.remote.WorkbenchLogin"/>
  </extension>

  <extension point="org.eclipse.ui.perspectives">
    <perspective id="io.rankline.perspective" name="Rankline"
        class="io.rankline.tmf.ui.RanklinePerspective" icon="icons/timeline.png"/>
  </extension>

  <extension point="org.eclipse.linuxtools.tmf.core.analysis">
    <output id="io.rankline.views.timeline" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="io.rankline.analysis"/>
    </output>
    <output id="io.rankline.views.profile" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="io.rankline.analysis"/>
    </output>
    <output id="io.rankline.views.summary" class="org.eclipse.tracecompass.tmf.ui.analysis.TmfAnalysisViewOutput">
      <analysisId id="io.rankline.analysis"/>
    </output>
  </extension>

  <!-- Trace Compass finds a trace's perspective by the id of its type, so each type has a line. -->
  <extension point="org.eclipse.linuxtools.tmf.ui.tracetypeui">
    <type tracetype="io.rankline.trace.otf2" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.otf" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.alog" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.clog" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.clog2" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.slog" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.slog2" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.hpctoolkit" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.remote" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
    <type tracetype="io.rankline.trace.picl" icon="icons/timeline.png"><perspective id="io.rankline.perspective"/></type>
  </extension>
</plugin>
