<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="provinces" tilewidth="28" tileheight="32" tilecount="11" columns="11">
 <image source="provinces.png" width="308" height="32"/>
 <tile id="0" type="land"/>
 <tile id="1" type="land"/>
 <tile id="2" type="land"/>
 <tile id="3" type="land"/>
 <tile id="4" type="land"/>
 <tile id="5" type="land"/>
 <tile id="6" type="sea"/>
 <tile id="7" type="sea"/>
 <tile id="8" type="sea"/>
 <tile id="9" type="sea"/>
 <tile id="10" type="impassable"/>
</tileset>
