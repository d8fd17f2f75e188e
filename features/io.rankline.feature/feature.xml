<?xml version="1.0" encoding="UTF-8"?>
<feature id="io.rankline.feature" label="Rankline" version="0.1.0.qualifier" provider-name="Rankline">
  <description>Opens and analyses traces of MPI, OpenMP and GPU runs in Trace Compass.</description>
  <license url="https://www.eclipse.org/legal/epl-2.0/">Rankline is under the Eclipse Public License 2.0.</license>

  <plugin id="io.rankline.model" version="0.0.0"/>
  <plugin id="io.rankline.formats" version="0.0.0"/>
  <plugin id="io.rankline.store" version="0.0.0"/>
  <plugin id="io.rankline.analysis" version="0.0.0"/>
  <plugin id="io.rankline.render" version="0.0.0"/>
  <plugin id="io.rankline.remote" version="0.0.0"/>
  <plugin id="io.rankline.tmf.core" version="0.0.0"/>
  <plugin id="io.rankline.tmf.ui" version="0.0.0"/>
  <plugin id="com.google.gson" version="0.0.0"/>
  <plugin id="de.siegmar.fastcsv" version="0.0.0"/>
  <plugin id="it.unimi.dsi.fastutil.core" version="0.0.0"/>
  <plugin id="org.commonmark" version="0.0.0"/>
  <plugin id="org.commonmark.ext-gfm-tables" version="0.0.0"/>
  <plugin id="org.eclipse.lsp4j.jsonrpc" version="0.0.0"/>
  <plugin id="org.jspecify.jspecify" version="0.0.0"/>
</feature>
