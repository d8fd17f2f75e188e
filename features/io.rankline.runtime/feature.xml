<?xml version="1.0" encoding="UTF-8"?>
<feature id="io.rankline.runtime" label="Trace Compass as a product" version="0.1.0.qualifier" provider-name="Rankline">
  <description>What a product needs at run time, and no bundle requires. Not for the update site.</description>

  <plugin id="org.eclipse.tracecompass.rcp.ui" version="0.0.0"/>
  <plugin id="org.eclipse.tracecompass.analysis.timing.ui" version="0.0.0"/>
  <plugin id="org.eclipse.tracecompass.analysis.profiling.ui" version="0.0.0"/>

  <plugin id="org.eclipse.swt.gtk.linux.x86_64" os="linux" ws="gtk" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.gtk.linux.aarch64" os="linux" ws="gtk" arch="aarch64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.x86_64" os="macosx" ws="cocoa" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.aarch64" os="macosx" ws="cocoa" arch="aarch64" version="0.0.0"/>
  <plugin id="org.eclipse.swt.win32.win32.x86_64" os="win32" ws="win32" arch="x86_64" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.gtk" ws="gtk" version="0.0.0"/>
  <plugin id="org.apache.batik.util" version="0.0.0"/>
  <plugin id="org.apache.batik.constants" version="0.0.0"/>
  <plugin id="org.apache.batik.i18n" version="0.0.0"/>
  <plugin id="org.apache.xmlgraphics" version="0.0.0"/>
  <plugin id="org.apache.felix.scr" version="0.0.0"/>
  <plugin id="org.eclipse.ui.ide.application" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.launcher" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.event" version="0.0.0"/>

  <!-- Installing more software. -->
  <plugin id="org.eclipse.equinox.simpleconfigurator" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator.manipulator" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.frameworkadmin.equinox" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.artifact.repository" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.director" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.director.app" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.touchpoint.eclipse" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.touchpoint.natives" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.transport.ecf" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.p2.updatesite" version="0.0.0"/>
  <plugin id="org.eclipse.osgi.compatibility.state" version="0.0.0"/>
</feature>
