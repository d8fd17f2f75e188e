<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <!-- Takes <login class="..."/> with an io.rankline.tmf.core.Login. -->
  <extension-point id="login" name="The user who logs in for remote traces"/>

  <!-- One type for each format, whose id follows the colon. None is a directory type: those
       would be offered the folders around every file that a user opens, and capture it. -->
  <extension point="org.eclipse.linuxtools.tmf.core.tracetype">
    <category id="io.rankline" name="Rankline"/>
    <type id="io.rankline.trace.otf2" name="OTF2" trace_type="io.rankline.tmf.core.RanklineTrace:otf2"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.otf" name="OTF" trace_type="io.rankline.tmf.core.RanklineTrace:otf"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.alog" name="ALOG" trace_type="io.rankline.tmf.core.RanklineTrace:alog"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.clog" name="CLOG" trace_type="io.rankline.tmf.core.RanklineTrace:clog"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.clog2" name="CLOG-2" trace_type="io.rankline.tmf.core.RanklineTrace:clog2"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.slog" name="SLOG" trace_type="io.rankline.tmf.core.RanklineTrace:slog"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.slog2" name="SLOG-2" trace_type="io.rankline.tmf.core.RanklineTrace:slog2"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.hpctoolkit" name="HPCToolkit" trace_type="io.rankline.tmf.core.RanklineTrace:hpctoolkit"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.picl" name="PICL" trace_type="io.rankline.tmf.core.RanklineTrace:picl"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
    <type id="io.rankline.trace.remote" name="Remote" trace_type="io.rankline.tmf.core.RanklineTrace:remote"
        category="io.rankline" event_type="io.rankline.tmf.core.RanklineEvent" isDirectory="false"/>
  </extension>

  <extension point="org.eclipse.linuxtools.tmf.core.analysis">
    <module id="io.rankline.analysis" name="Rankline" analysis_module="io.rankline.tmf.core.RanklineAnalysis">
      <tracetype class="io.rankline.tmf.core.RanklineTrace"/>
    </module>
    <listener class="io.rankline.tmf.core.StockStatisticsSwitch"/>
  </extension>
</plugin>
