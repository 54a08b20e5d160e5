<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cairn">
    <comment>Cairn world</comment>
    <icon name="cairn"/>
    <glob pattern="*.cairn"/>
    <glob pattern="*.replay" weight="40"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89CRN\r\n\x1a\n"/>
    </magic>
  </mime-type>
</mime-info>
