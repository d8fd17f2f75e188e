<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Rankline" application="org.eclipse.tracecompass.rcp.ui.application">
      <property name="appName" value="Rankline"/>
      <property name="aboutText" value="Rankline, a trace analyser for MPI, OpenMP and GPU runs.&#10;&#10;Built on Eclipse Trace Compass. Under the Eclipse Public License 2.0."/>
      <property name="windowImages" value="platform:/plugin/io.rankline.tmf.ui/icons/timeline.png,platform:/plugin/io.rankline.tmf.ui/icons/timeline@2x.png"/>
      <property name="preferenceCustomization" value="defaults.ini"/>
    </product>
  </extension>

  <extension point="org.eclipse.ui.startup">
    <startup class="io.rankline.standalone.Startup"/>
  </extension>
</plugin>
