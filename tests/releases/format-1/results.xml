<?xml version="1.0" encoding="UTF-8"?>
<Document doc_name="examples/harbour.txt" lang="en">
<token t_id="1" sentence="0" number="0">A</token>
<token t_id="2" sentence="0" number="1">cargo</token>
<token t_id="3" sentence="0" number="2">ship</token>
<token t_id="4" sentence="0" number="3">struck</token>
<token t_id="5" sentence="0" number="4">the</token>
<token t_id="6" sentence="0" number="5">harbour</token>
<token t_id="7" sentence="0" number="6">wall</token>
<token t_id="8" sentence="0" number="7">at</token>
<token t_id="9" sentence="0" number="8">Port</token>
<token t_id="10" sentence="0" number="9">Ellery</token>
<token t_id="11" sentence="0" number="10">on</token>
<token t_id="12" sentence="0" number="11">Friday</token>
<token t_id="13" sentence="0" number="12">,</token>
<token t_id="14" sentence="0" number="13">and</token>
<token t_id="15" sentence="0" number="14">two</token>
<token t_id="16" sentence="0" number="15">cranes</token>
<token t_id="17" sentence="0" number="16">collapsed</token>
<token t_id="18" sentence="0" number="17">into</token>
<token t_id="19" sentence="0" number="18">the</token>
<token t_id="20" sentence="0" number="19">water</token>
<token t_id="21" sentence="0" number="20">.</token>
<token t_id="22" sentence="1" number="21">Nobody</token>
<token t_id="23" sentence="1" number="22">was</token>
<token t_id="24" sentence="1" number="23">injured</token>
<token t_id="25" sentence="1" number="24">.</token>
<token t_id="26" sentence="2" number="25">The</token>
<token t_id="27" sentence="2" number="26">port</token>
<token t_id="28" sentence="2" number="27">authority</token>
<token t_id="29" sentence="2" number="28">said</token>
<token t_id="30" sentence="2" number="29">yesterday</token>
<token t_id="31" sentence="2" number="30">that</token>
<token t_id="32" sentence="2" number="31">the</token>
<token t_id="33" sentence="2" number="32">ship</token>
<token t_id="34" sentence="2" number="33">did</token>
<token t_id="35" sentence="2" number="34">not</token>
<token t_id="36" sentence="2" number="35">leak</token>
<token t_id="37" sentence="2" number="36">any</token>
<token t_id="38" sentence="2" number="37">oil</token>
<token t_id="39" sentence="2" number="38">.</token>
<token t_id="40" sentence="3" number="39">Divers</token>
<token t_id="41" sentence="3" number="40">failed</token>
<token t_id="42" sentence="3" number="41">to</token>
<token t_id="43" sentence="3" number="42">reach</token>
<token t_id="44" sentence="3" number="43">the</token>
<token t_id="45" sentence="3" number="44">hull</token>
<token t_id="46" sentence="3" number="45">,</token>
<token t_id="47" sentence="3" number="46">which</token>
<token t_id="48" sentence="3" number="47">may</token>
<token t_id="49" sentence="3" number="48">have</token>
<token t_id="50" sentence="3" number="49">cracked</token>
<token t_id="51" sentence="3" number="50">.</token>
<token t_id="52" sentence="4" number="51">The</token>
<token t_id="53" sentence="4" number="52">quay</token>
<token t_id="54" sentence="4" number="53">will</token>
<token t_id="55" sentence="4" number="54">reopen</token>
<token t_id="56" sentence="4" number="55">next</token>
<token t_id="57" sentence="4" number="56">Monday</token>
<token t_id="58" sentence="4" number="57">,</token>
<token t_id="59" sentence="4" number="58">and</token>
<token t_id="60" sentence="4" number="59">repairs</token>
<token t_id="61" sentence="4" number="60">could</token>
<token t_id="62" sentence="4" number="61">cost</token>
<token t_id="63" sentence="4" number="62">four</token>
<token t_id="64" sentence="4" number="63">million</token>
<token t_id="65" sentence="4" number="64">pounds</token>
<token t_id="66" sentence="4" number="65">.</token>
<token t_id="67" sentence="5" number="66">The</token>
<token t_id="68" sentence="5" number="67">wall</token>
<token t_id="69" sentence="5" number="68">was</token>
<token t_id="70" sentence="5" number="69">built</token>
<token t_id="71" sentence="5" number="70">in</token>
<token t_id="72" sentence="5" number="71">1874</token>
<token t_id="73" sentence="5" number="72">.</token>
<Markables>
<EVENT m_id="1" certainty="CERTAIN" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="4"/>
</EVENT>
<EVENT m_id="2" certainty="CERTAIN" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="17"/>
</EVENT>
<EVENT m_id="3" certainty="CERTAIN" time="NON_FUTURE" polarity="NEG">
<token_anchor t_id="24"/>
</EVENT>
<EVENT m_id="4" certainty="CERTAIN" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="29"/>
</EVENT>
<EVENT m_id="5" certainty="CERTAIN" time="NON_FUTURE" polarity="NEG">
<token_anchor t_id="36"/>
</EVENT>
<EVENT m_id="6" certainty="CERTAIN" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="41"/>
</EVENT>
<EVENT m_id="7" certainty="CERTAIN" time="NON_FUTURE" polarity="NEG">
<token_anchor t_id="43"/>
</EVENT>
<EVENT m_id="8" certainty="POSSIBLE" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="50"/>
</EVENT>
<EVENT m_id="9" certainty="CERTAIN" time="FUTURE" polarity="POS">
<token_anchor t_id="55"/>
</EVENT>
<EVENT m_id="10" certainty="POSSIBLE" time="FUTURE" polarity="POS">
<token_anchor t_id="60"/>
</EVENT>
<EVENT m_id="11" certainty="POSSIBLE" time="FUTURE" polarity="POS">
<token_anchor t_id="62"/>
</EVENT>
<EVENT m_id="12" certainty="CERTAIN" time="NON_FUTURE" polarity="POS">
<token_anchor t_id="70"/>
</EVENT>
<TIMEX3 m_id="13" type="DATE" value="2024-03-13" functionInDocument="CREATION_TIME" TAG_DESCRIPTOR="DCT"/>
<TIMEX3 m_id="14" type="DATE" value="2024-03-08" functionInDocument="NONE">
<token_anchor t_id="12"/>
</TIMEX3>
<TIMEX3 m_id="15" type="DATE" value="2024-03-12" functionInDocument="NONE">
<token_anchor t_id="30"/>
</TIMEX3>
<TIMEX3 m_id="16" type="DATE" value="2024-03-18" functionInDocument="NONE">
<token_anchor t_id="56"/>
<token_anchor t_id="57"/>
</TIMEX3>
<TIMEX3 m_id="17" type="DATE" value="1874" functionInDocument="NONE">
<token_anchor t_id="72"/>
</TIMEX3>
</Markables>
<Relations>
<TLINK r_id="1" relType="IS_INCLUDED">
<source m_id="1"/>
<target m_id="14"/>
</TLINK>
<TLINK r_id="2" relType="IS_INCLUDED">
<source m_id="2"/>
<target m_id="14"/>
</TLINK>
<TLINK r_id="3" relType="IS_INCLUDED">
<source m_id="4"/>
<target m_id="15"/>
</TLINK>
<TLINK r_id="4" relType="IS_INCLUDED">
<source m_id="9"/>
<target m_id="16"/>
</TLINK>
<TLINK r_id="5" relType="IS_INCLUDED">
<source m_id="11"/>
<target m_id="16"/>
</TLINK>
<TLINK r_id="6" relType="IS_INCLUDED">
<source m_id="12"/>
<target m_id="17"/>
</TLINK>
</Relations>
</Document>
