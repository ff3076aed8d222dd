<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="battlefield-diamond" tilewidth="160" tileheight="160" tilecount="192" columns="16">
 <tileoffset x="-16" y="16" />
 <image source="battlefield-diamond.png" width="2560" height="1920" />
 <tile id="0">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="look" value="plain" />
   <property name="terrain" value="plain" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="look" value="grass" />
   <property name="terrain" value="grass" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="look" value="grass" />
   <property name="terrain" value="grass" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="look" value="grass" />
   <property name="terrain" value="grass" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="look" value="grass" />
   <property name="terrain" value="grass" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="look" value="wasteland" />
   <property name="terrain" value="wasteland" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="look" value="wasteland" />
   <property name="terrain" value="wasteland" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="look" value="wasteland" />
   <property name="terrain" value="wasteland" />
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="look" value="wasteland" />
   <property name="terrain" value="wasteland" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="look" value="street" />
   <property name="terrain" value="street" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="look" value="street" />
   <property name="terrain" value="street" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="look" value="street" />
   <property name="terrain" value="street" />
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="look" value="undergrowth" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="look" value="undergrowth" />
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="look" value="scree" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="look" value="scree" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="look" value="footing" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="look" value="yard" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="look" value="forest" />
   <property name="terrain" value="forest" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="look" value="mountain" />
   <property name="terrain" value="mountain" />
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="look" value="barracks" />
   <property name="terrain" value="barracks" />
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="look" value="village" />
   <property name="terrain" value="village" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="look" value="fort" />
   <property name="terrain" value="fort" />
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="look" value="pass" />
   <property name="terrain" value="pass" />
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="look" value="castle" />
   <property name="terrain" value="castle" />
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="look" value="gate" />
   <property name="terrain" value="gate" />
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="look" value="tower" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="bridge" />
   <property name="terrain" value="bridge" />
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="bridge" />
   <property name="terrain" value="bridge" />
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="look" value="unknown" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="joins" type="int" value="1" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="joins" type="int" value="2" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="joins" type="int" value="3" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="joins" type="int" value="19" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="joins" type="int" value="4" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="joins" type="int" value="6" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="joins" type="int" value="38" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="joins" type="int" value="7" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="joins" type="int" value="23" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="joins" type="int" value="39" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="joins" type="int" value="55" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="joins" type="int" value="8" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="joins" type="int" value="9" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="joins" type="int" value="137" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="joins" type="int" value="11" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="joins" type="int" value="27" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="joins" type="int" value="139" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="joins" type="int" value="155" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="joins" type="int" value="12" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="joins" type="int" value="76" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="joins" type="int" value="13" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="joins" type="int" value="77" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="joins" type="int" value="141" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="joins" type="int" value="205" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="joins" type="int" value="14" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="joins" type="int" value="46" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="joins" type="int" value="78" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="joins" type="int" value="110" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="joins" type="int" value="15" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="joins" type="int" value="31" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="joins" type="int" value="47" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="joins" type="int" value="63" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="joins" type="int" value="79" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="joins" type="int" value="95" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="joins" type="int" value="111" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="joins" type="int" value="127" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="joins" type="int" value="143" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="joins" type="int" value="159" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="joins" type="int" value="175" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="joins" type="int" value="191" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="joins" type="int" value="207" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="joins" type="int" value="223" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="joins" type="int" value="239" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="joins" type="int" value="255" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="joins" type="int" value="255" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="joins" type="int" value="255" />
   <property name="look" value="river" />
   <property name="terrain" value="river" />
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="joins" type="int" value="1" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="joins" type="int" value="2" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="joins" type="int" value="3" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="joins" type="int" value="19" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="joins" type="int" value="4" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="joins" type="int" value="6" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="joins" type="int" value="38" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="joins" type="int" value="7" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="joins" type="int" value="23" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="joins" type="int" value="39" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="joins" type="int" value="55" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="joins" type="int" value="8" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="joins" type="int" value="9" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="joins" type="int" value="137" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="joins" type="int" value="11" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="joins" type="int" value="27" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="joins" type="int" value="139" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="joins" type="int" value="155" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="joins" type="int" value="12" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="joins" type="int" value="76" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="joins" type="int" value="13" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="joins" type="int" value="77" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="joins" type="int" value="141" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="joins" type="int" value="205" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="joins" type="int" value="14" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="joins" type="int" value="46" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="joins" type="int" value="78" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="joins" type="int" value="110" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="joins" type="int" value="15" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="joins" type="int" value="31" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="joins" type="int" value="47" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="joins" type="int" value="63" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="joins" type="int" value="79" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="joins" type="int" value="95" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="joins" type="int" value="111" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="joins" type="int" value="127" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="joins" type="int" value="143" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="joins" type="int" value="159" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="joins" type="int" value="175" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="joins" type="int" value="191" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="joins" type="int" value="207" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="joins" type="int" value="223" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="joins" type="int" value="239" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="168">
  <properties>
   <property name="joins" type="int" value="255" />
   <property name="look" value="wall" />
   <property name="terrain" value="wall" />
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="170">
  <properties>
   <property name="joins" type="int" value="1" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="joins" type="int" value="2" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="joins" type="int" value="3" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="joins" type="int" value="4" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="174">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="175">
  <properties>
   <property name="joins" type="int" value="6" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="176">
  <properties>
   <property name="joins" type="int" value="7" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="177">
  <properties>
   <property name="joins" type="int" value="8" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="178">
  <properties>
   <property name="joins" type="int" value="9" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="179">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="180">
  <properties>
   <property name="joins" type="int" value="11" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="181">
  <properties>
   <property name="joins" type="int" value="12" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="182">
  <properties>
   <property name="joins" type="int" value="13" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="183">
  <properties>
   <property name="joins" type="int" value="14" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="184">
  <properties>
   <property name="joins" type="int" value="15" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="187">
  <properties>
   <property name="joins" type="int" value="5" />
   <property name="look" value="road" />
  </properties>
 </tile>
 <tile id="188">
  <properties>
   <property name="joins" type="int" value="10" />
   <property name="look" value="road" />
  </properties>
 </tile>
</tileset>
