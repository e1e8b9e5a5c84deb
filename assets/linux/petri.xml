<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.rle"/>
  </mime-type>
  <mime-type type="application/x-life-cells">
    <comment>Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="application/x-life-lif">
    <comment>Life pattern (Life 1.05 or 1.06)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.lif"/>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.mc"/>
  </mime-type>
</mime-info>
