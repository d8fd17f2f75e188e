<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="rankline" label="Rankline"/>
  <feature id="io.rankline.feature"><category name="rankline"/></feature>
</site>
