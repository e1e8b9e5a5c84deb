<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- The weight puts it before image/rle, which has the usual 50. -->
  <mime-type type="application/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.rle" weight="60"/>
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
    <glob pattern="*.life"/>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.mc"/>
  </mime-type>
  <mime-type type="application/x-life-mcell">
    <comment>Life pattern (MCell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="petri"/>
    <glob pattern="*.mcl"/>
  </mime-type>
  <mime-type type="application/x-life-compressed">
    <comment>Life pattern (compressed)</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="petri"/>
    <glob pattern="*.rle.gz" weight="60"/>
    <glob pattern="*.cells.gz"/>
    <glob pattern="*.lif.gz"/>
    <glob pattern="*.mc.gz"/>
  </mime-type>
</mime-info>
