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

  <!-- The dark theme styles toolbars before it has defined these, and they would be black on black. -->
  <extension point="org.eclipse.ui.themes">
    <colorDefinition id="org.eclipse.ui.workbench.DARK_BACKGROUND" label="Dark background" value="72,72,76" isEditable="false"/>
    <colorDefinition id="org.eclipse.ui.workbench.DARK_FOREGROUND" label="Dark foreground" value="238,238,238" isEditable="false"/>
  </extension>

  <extension point="org.eclipse.ui.startup">
    <startup class="io.rankline.standalone.Startup"/>
  </extension>
</plugin>
