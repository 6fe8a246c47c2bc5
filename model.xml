<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
 <Header description="A CART tree. Leaves: 21">
  <Application name="Treewright" version="0.1.0"/>
 </Header>
 <MiningBuildTask>
  <Extension extender="Treewright" name="format" value="1"/>
  <Extension extender="Treewright" name="checksum" value="5668b0e874cbe5ea058dd1ff47df00b8"/>
  <Extension extender="Treewright" name="settings">{
  "target": null,
  "ignore": [],
  "use": [],
  "categorical": ["code","grade"],
  "numeric": [],
  "weights": null,
  "criterion": null,
  "missing": "surrogate",
  "priors": "equal",
  "prior": [],
  "cost": [],
  "test": null,
  "sample": 0.2,
  "cv": null,
  "seed": 13671,
  "min_parent": 20,
  "min_leaf": 1,
  "max_depth": 200,
  "lookahead": 0,
  "lookahead_variables": 5,
  "prune_by": "cost",
  "select": "full",
  "threads": null
 }</Extension>
  <Extension extender="Treewright" name="data">{
  "train": null,
  "test": null
 }</Extension>
 </MiningBuildTask>
 <DataDictionary numberOfFields="9">
  <DataField name="order" optype="continuous" dataType="double"/>
  <DataField name="net income" optype="continuous" dataType="double"/>
  <DataField name="a&quot;b'c`d] &lt;&amp;&gt;\" optype="categorical" dataType="string">
   <Value value="${user}"/>
   <Value value="100%"/>
   <Value value="5&quot; nail"/>
   <Value value=":name"/>
   <Value value="&lt;=50K"/>
   <Value value="C:\"/>
   <Value value="New York"/>
   <Value value="O'Hare"/>
   <Value value="R&amp;D"/>
   <Value value="[bold]x[/]"/>
   <Value value="\'"/>
   <Value value="a&#9;b"/>
   <Value value="two&#10;lines"/>
   <Value value="x'); DROP TABLE t; --"/>
   <Value value="東京"/>
   <Value value="🌲"/>
  </DataField>
  <DataField name="code" optype="categorical" dataType="string">
   <Value value="007"/>
   <Value value="07"/>
   <Value value="7"/>
   <Value value="A"/>
   <Value value="a"/>
   <Value value="e"/>
   <Value value="é"/>
  </DataField>
  <DataField name="answer" optype="categorical" dataType="string">
   <Value value="No"/>
   <Value value="no"/>
   <Value value="Yes"/>
   <Value value="YES"/>
  </DataField>
  <DataField name="grade" optype="categorical" dataType="integer">
   <Value value="1"/>
   <Value value="2"/>
   <Value value="3"/>
   <Value value="10"/>
  </DataField>
  <DataField name="flag" optype="categorical" dataType="boolean">
   <Value value="false"/>
   <Value value="true"/>
  </DataField>
  <DataField name="day" optype="continuous" dataType="dateTime"/>
  <DataField name="y" optype="categorical" dataType="boolean">
   <Value value="false"/>
   <Value value="true"/>
  </DataField>
 </DataDictionary>
 <TreeModel functionName="classification" algorithmName="CART" splitCharacteristic="binarySplit" missingValueStrategy="defaultChild">
  <MiningSchema>
   <MiningField name="order" invalidValueTreatment="asMissing"/>
   <MiningField name="net income" invalidValueTreatment="asMissing"/>
   <MiningField name="a&quot;b'c`d] &lt;&amp;&gt;\" invalidValueTreatment="asMissing"/>
   <MiningField name="code" invalidValueTreatment="asMissing"/>
   <MiningField name="answer" invalidValueTreatment="asMissing"/>
   <MiningField name="grade" invalidValueTreatment="asMissing"/>
   <MiningField name="flag" invalidValueTreatment="asMissing"/>
   <MiningField name="day" invalidValueTreatment="returnInvalid"/>
   <MiningField name="y" usageType="target"/>
  </MiningSchema>
  <Output>
   <OutputField name="probability(false)" optype="continuous" dataType="double" feature="probability" value="false"/>
   <OutputField name="probability(true)" optype="continuous" dataType="double" feature="probability" value="true"/>
   <OutputField name="node" optype="categorical" dataType="string" feature="entityId"/>
  </Output>
  <Node id="1" score="true" recordCount="240" defaultChild="2">
   <True/>
   <ScoreDistribution value="false" recordCount="80" probability="0.5"/>
   <ScoreDistribution value="true" recordCount="160" probability="0.5"/>
   <Node id="2" score="false" recordCount="175" defaultChild="4">
    <SimplePredicate field="order" operator="lessOrEqual" value="48.561766416240566"/>
    <ScoreDistribution value="false" recordCount="78" probability="0.616600790513834"/>
    <ScoreDistribution value="true" recordCount="97" probability="0.38339920948616596"/>
    <Node id="4" score="false" recordCount="114" defaultChild="8">
     <CompoundPredicate booleanOperator="and">
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="5&quot; nail"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value=":name"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="&lt;=50K"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="O'Hare"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="x'); DROP TABLE t; --"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="東京"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="🌲"/>
     </CompoundPredicate>
     <ScoreDistribution value="false" recordCount="66" probability="0.7333333333333334"/>
     <ScoreDistribution value="true" recordCount="48" probability="0.2666666666666667"/>
     <Node id="8" score="false" recordCount="102" defaultChild="12">
      <SimplePredicate field="day" operator="lessOrEqual" value="2024-10-17T23:40:49"/>
      <ScoreDistribution value="false" recordCount="64" probability="0.7710843373493975"/>
      <ScoreDistribution value="true" recordCount="38" probability="0.2289156626506024"/>
      <Node id="12" score="false" recordCount="78" defaultChild="18">
       <SimplePredicate field="order" operator="lessOrEqual" value="5.383859032985519"/>
       <ScoreDistribution value="false" recordCount="55" probability="0.8270676691729323"/>
       <ScoreDistribution value="true" recordCount="23" probability="0.1729323308270677"/>
       <Node id="18" score="false" recordCount="56" defaultChild="27">
        <SimpleSetPredicate field="code" booleanOperator="isNotIn">
         <Array n="2" type="string">"7" "a"</Array>
        </SimpleSetPredicate>
        <ScoreDistribution value="false" recordCount="46" probability="0.9019607843137255"/>
        <ScoreDistribution value="true" recordCount="10" probability="0.0980392156862745"/>
        <Node id="26" score="false" recordCount="27" defaultChild="31">
         <CompoundPredicate booleanOperator="surrogate">
          <SimpleSetPredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" booleanOperator="isIn">
           <Array n="4" type="string">"${user}" "R&amp;D" "[bold]x[/]" "a&#9;b"</Array>
          </SimpleSetPredicate>
          <SimplePredicate field="order" operator="lessOrEqual" value="-107.39111066826621"/>
          <SimplePredicate field="net income" operator="greaterThan" value="-0.75"/>
          <SimplePredicate field="day" operator="greaterThan" value="2024-09-24T23:41:52"/>
          <SimpleSetPredicate field="code" booleanOperator="isIn">
           <Array n="3" type="string">"07" "e" "é"</Array>
          </SimpleSetPredicate>
          <SimpleSetPredicate field="grade" booleanOperator="isIn">
           <Array n="2" type="int">2 10</Array>
          </SimpleSetPredicate>
         </CompoundPredicate>
         <ScoreDistribution value="false" recordCount="25" probability="0.9615384615384615"/>
         <ScoreDistribution value="true" recordCount="2" probability="0.038461538461538464"/>
         <Node id="30" score="false" recordCount="3">
          <SimplePredicate field="day" operator="lessOrEqual" value="2024-01-22T00:10:35"/>
          <ScoreDistribution value="false" recordCount="2" probability="0.8"/>
          <ScoreDistribution value="true" recordCount="1" probability="0.2"/>
         </Node>
         <Node id="31" score="false" recordCount="24" defaultChild="34">
          <SimplePredicate field="day" operator="greaterThan" value="2024-01-22T00:10:35"/>
          <ScoreDistribution value="false" recordCount="23" probability="0.9787234042553192"/>
          <ScoreDistribution value="true" recordCount="1" probability="0.02127659574468085"/>
          <Node id="34" score="false" recordCount="21">
           <SimplePredicate field="flag" operator="equal" value="false"/>
           <ScoreDistribution value="false" recordCount="21" probability="1.0"/>
           <ScoreDistribution value="true" recordCount="0" probability="0.0"/>
          </Node>
          <Node id="35" score="false" recordCount="3">
           <SimplePredicate field="flag" operator="notEqual" value="false"/>
           <ScoreDistribution value="false" recordCount="2" probability="0.8"/>
           <ScoreDistribution value="true" recordCount="1" probability="0.2"/>
          </Node>
         </Node>
        </Node>
        <Node id="27" score="false" recordCount="29" defaultChild="33">
         <CompoundPredicate booleanOperator="surrogate">
          <SimpleSetPredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" booleanOperator="isNotIn">
           <Array n="4" type="string">"${user}" "R&amp;D" "[bold]x[/]" "a&#9;b"</Array>
          </SimpleSetPredicate>
          <SimplePredicate field="order" operator="greaterThan" value="-107.39111066826621"/>
          <SimplePredicate field="net income" operator="lessOrEqual" value="-0.75"/>
          <SimplePredicate field="day" operator="lessOrEqual" value="2024-09-24T23:41:52"/>
          <SimpleSetPredicate field="code" booleanOperator="isNotIn">
           <Array n="3" type="string">"07" "e" "é"</Array>
          </SimpleSetPredicate>
          <SimpleSetPredicate field="grade" booleanOperator="isNotIn">
           <Array n="2" type="int">2 10</Array>
          </SimpleSetPredicate>
         </CompoundPredicate>
         <ScoreDistribution value="false" recordCount="21" probability="0.8400000000000001"/>
         <ScoreDistribution value="true" recordCount="8" probability="0.16"/>
         <Node id="32" score="false" recordCount="11">
          <CompoundPredicate booleanOperator="surrogate">
           <SimpleSetPredicate field="code" booleanOperator="isIn">
            <Array n="2" type="string">"007" "e"</Array>
           </SimpleSetPredicate>
           <SimplePredicate field="order" operator="lessOrEqual" value="-88.97755539765203"/>
           <SimplePredicate field="net income" operator="lessOrEqual" value="-2.95"/>
           <SimplePredicate field="day" operator="lessOrEqual" value="2024-01-30T04:00:29.500000"/>
          </CompoundPredicate>
          <ScoreDistribution value="false" recordCount="11" probability="1.0"/>
          <ScoreDistribution value="true" recordCount="0" probability="0.0"/>
         </Node>
         <Node id="33" score="false" recordCount="18">
          <CompoundPredicate booleanOperator="surrogate">
           <SimpleSetPredicate field="code" booleanOperator="isNotIn">
            <Array n="2" type="string">"007" "e"</Array>
           </SimpleSetPredicate>
           <SimplePredicate field="order" operator="greaterThan" value="-88.97755539765203"/>
           <SimplePredicate field="net income" operator="greaterThan" value="-2.95"/>
           <SimplePredicate field="day" operator="greaterThan" value="2024-01-30T04:00:29.500000"/>
          </CompoundPredicate>
          <ScoreDistribution value="false" recordCount="10" probability="0.7142857142857143"/>
          <ScoreDistribution value="true" recordCount="8" probability="0.28571428571428575"/>
         </Node>
        </Node>
       </Node>
       <Node id="19" score="false" recordCount="22" defaultChild="28">
        <SimpleSetPredicate field="code" booleanOperator="isIn">
         <Array n="2" type="string">"7" "a"</Array>
        </SimpleSetPredicate>
        <ScoreDistribution value="false" recordCount="9" probability="0.5806451612903226"/>
        <ScoreDistribution value="true" recordCount="13" probability="0.41935483870967744"/>
        <Node id="28" score="false" recordCount="19">
         <SimplePredicate field="day" operator="lessOrEqual" value="2024-06-13T03:19:10.500000"/>
         <ScoreDistribution value="false" recordCount="9" probability="0.6428571428571429"/>
         <ScoreDistribution value="true" recordCount="10" probability="0.35714285714285715"/>
        </Node>
        <Node id="29" score="true" recordCount="3">
         <SimplePredicate field="day" operator="greaterThan" value="2024-06-13T03:19:10.500000"/>
         <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
         <ScoreDistribution value="true" recordCount="3" probability="1.0"/>
        </Node>
       </Node>
      </Node>
      <Node id="13" score="false" recordCount="24" defaultChild="20">
       <SimplePredicate field="order" operator="greaterThan" value="5.383859032985519"/>
       <ScoreDistribution value="false" recordCount="9" probability="0.5454545454545455"/>
       <ScoreDistribution value="true" recordCount="15" probability="0.4545454545454546"/>
       <Node id="20" score="true" recordCount="15">
        <CompoundPredicate booleanOperator="surrogate">
         <SimplePredicate field="order" operator="lessOrEqual" value="31.824545036596714"/>
         <SimplePredicate field="net income" operator="lessOrEqual" value="1.45"/>
        </CompoundPredicate>
        <ScoreDistribution value="false" recordCount="2" probability="0.23529411764705882"/>
        <ScoreDistribution value="true" recordCount="13" probability="0.7647058823529411"/>
       </Node>
       <Node id="21" score="false" recordCount="9">
        <CompoundPredicate booleanOperator="surrogate">
         <SimplePredicate field="order" operator="greaterThan" value="31.824545036596714"/>
         <SimplePredicate field="net income" operator="greaterThan" value="1.45"/>
        </CompoundPredicate>
        <ScoreDistribution value="false" recordCount="7" probability="0.875"/>
        <ScoreDistribution value="true" recordCount="2" probability="0.125"/>
       </Node>
      </Node>
     </Node>
     <Node id="9" score="true" recordCount="12">
      <SimplePredicate field="day" operator="greaterThan" value="2024-10-17T23:40:49"/>
      <ScoreDistribution value="false" recordCount="2" probability="0.28571428571428575"/>
      <ScoreDistribution value="true" recordCount="10" probability="0.7142857142857143"/>
     </Node>
    </Node>
    <Node id="5" score="true" recordCount="61" defaultChild="10">
     <CompoundPredicate booleanOperator="or">
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="5&quot; nail"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value=":name"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="&lt;=50K"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="O'Hare"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="x'); DROP TABLE t; --"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="東京"/>
      <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="🌲"/>
     </CompoundPredicate>
     <ScoreDistribution value="false" recordCount="12" probability="0.32876712328767127"/>
     <ScoreDistribution value="true" recordCount="49" probability="0.6712328767123288"/>
     <Node id="10" score="false" recordCount="29" defaultChild="15">
      <CompoundPredicate booleanOperator="surrogate">
       <SimplePredicate field="day" operator="lessOrEqual" value="2024-04-20T06:49:51.500000"/>
       <CompoundPredicate booleanOperator="and">
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="5&quot; nail"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="&lt;=50K"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="x'); DROP TABLE t; --"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="🌲"/>
       </CompoundPredicate>
       <SimplePredicate field="grade" operator="equal" value="2"/>
       <SimplePredicate field="net income" operator="greaterThan" value="-1.15"/>
       <SimpleSetPredicate field="code" booleanOperator="isNotIn">
        <Array n="3" type="string">"07" "a" "e"</Array>
       </SimpleSetPredicate>
       <SimplePredicate field="order" operator="greaterThan" value="-10.703109292128564"/>
      </CompoundPredicate>
      <ScoreDistribution value="false" recordCount="10" probability="0.5128205128205128"/>
      <ScoreDistribution value="true" recordCount="19" probability="0.48717948717948717"/>
      <Node id="14" score="false" recordCount="7">
       <CompoundPredicate booleanOperator="surrogate">
        <SimplePredicate field="order" operator="lessOrEqual" value="-54.49073020338538"/>
        <SimplePredicate field="net income" operator="lessOrEqual" value="-1.55"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="&lt;=50K"/>
       </CompoundPredicate>
       <ScoreDistribution value="false" recordCount="6" probability="0.923076923076923"/>
       <ScoreDistribution value="true" recordCount="1" probability="0.07692307692307691"/>
      </Node>
      <Node id="15" score="true" recordCount="22" defaultChild="22">
       <CompoundPredicate booleanOperator="surrogate">
        <SimplePredicate field="order" operator="greaterThan" value="-54.49073020338538"/>
        <SimplePredicate field="net income" operator="greaterThan" value="-1.55"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="&lt;=50K"/>
       </CompoundPredicate>
       <ScoreDistribution value="false" recordCount="4" probability="0.3076923076923077"/>
       <ScoreDistribution value="true" recordCount="18" probability="0.6923076923076923"/>
       <Node id="22" score="true" recordCount="19">
        <SimplePredicate field="day" operator="lessOrEqual" value="2024-03-23T22:27:04.500000"/>
        <ScoreDistribution value="false" recordCount="2" probability="0.19047619047619047"/>
        <ScoreDistribution value="true" recordCount="17" probability="0.8095238095238095"/>
       </Node>
       <Node id="23" score="false" recordCount="3">
        <SimplePredicate field="day" operator="greaterThan" value="2024-03-23T22:27:04.500000"/>
        <ScoreDistribution value="false" recordCount="2" probability="0.8"/>
        <ScoreDistribution value="true" recordCount="1" probability="0.2"/>
       </Node>
      </Node>
     </Node>
     <Node id="11" score="true" recordCount="32" defaultChild="17">
      <CompoundPredicate booleanOperator="surrogate">
       <SimplePredicate field="day" operator="greaterThan" value="2024-04-20T06:49:51.500000"/>
       <CompoundPredicate booleanOperator="or">
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="5&quot; nail"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="&lt;=50K"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="x'); DROP TABLE t; --"/>
        <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="🌲"/>
       </CompoundPredicate>
       <SimplePredicate field="grade" operator="notEqual" value="2"/>
       <SimplePredicate field="net income" operator="lessOrEqual" value="-1.15"/>
       <SimpleSetPredicate field="code" booleanOperator="isIn">
        <Array n="3" type="string">"07" "a" "e"</Array>
       </SimpleSetPredicate>
       <SimplePredicate field="order" operator="lessOrEqual" value="-10.703109292128564"/>
      </CompoundPredicate>
      <ScoreDistribution value="false" recordCount="2" probability="0.11764705882352942"/>
      <ScoreDistribution value="true" recordCount="30" probability="0.8823529411764706"/>
      <Node id="16" score="false" recordCount="1">
       <SimplePredicate field="net income" operator="lessOrEqual" value="-3.0"/>
       <ScoreDistribution value="false" recordCount="1" probability="1.0"/>
       <ScoreDistribution value="true" recordCount="0" probability="0.0"/>
      </Node>
      <Node id="17" score="true" recordCount="31" defaultChild="24">
       <SimplePredicate field="net income" operator="greaterThan" value="-3.0"/>
       <ScoreDistribution value="false" recordCount="1" probability="0.0625"/>
       <ScoreDistribution value="true" recordCount="30" probability="0.9375"/>
       <Node id="24" score="true" recordCount="26" defaultChild="41">
        <SimplePredicate field="code" operator="notEqual" value="07"/>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="26" probability="1.0"/>
        <Node id="40" score="true" recordCount="25">
         <SimpleSetPredicate field="flag" booleanOperator="isIn">
          <Array n="2" type="string">"false" "true"</Array>
         </SimpleSetPredicate>
         <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
         <ScoreDistribution value="true" recordCount="25" probability="1.0"/>
        </Node>
        <Node id="41" score="true" recordCount="1">
         <SimpleSetPredicate field="flag" booleanOperator="isNotIn">
          <Array n="2" type="string">"false" "true"</Array>
         </SimpleSetPredicate>
         <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
         <ScoreDistribution value="true" recordCount="1" probability="1.0"/>
        </Node>
       </Node>
       <Node id="25" score="true" recordCount="5">
        <SimplePredicate field="code" operator="equal" value="07"/>
        <ScoreDistribution value="false" recordCount="1" probability="0.3333333333333333"/>
        <ScoreDistribution value="true" recordCount="4" probability="0.6666666666666666"/>
       </Node>
      </Node>
     </Node>
    </Node>
   </Node>
   <Node id="3" score="true" recordCount="65" defaultChild="6">
    <SimplePredicate field="order" operator="greaterThan" value="48.561766416240566"/>
    <ScoreDistribution value="false" recordCount="2" probability="0.059701492537313425"/>
    <ScoreDistribution value="true" recordCount="63" probability="0.9402985074626865"/>
    <Node id="6" score="true" recordCount="50" defaultChild="36">
     <CompoundPredicate booleanOperator="surrogate">
      <SimpleSetPredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" booleanOperator="isNotIn">
       <Array n="2" type="string">"a&#9;b" "東京"</Array>
      </SimpleSetPredicate>
      <SimplePredicate field="order" operator="greaterThan" value="57.521007161257366"/>
     </CompoundPredicate>
     <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
     <ScoreDistribution value="true" recordCount="50" probability="1.0"/>
     <Node id="36" score="true" recordCount="12">
      <SimplePredicate field="net income" operator="lessOrEqual" value="0.1"/>
      <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
      <ScoreDistribution value="true" recordCount="12" probability="1.0"/>
     </Node>
     <Node id="37" score="true" recordCount="38" defaultChild="38">
      <SimplePredicate field="net income" operator="greaterThan" value="0.1"/>
      <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
      <ScoreDistribution value="true" recordCount="38" probability="1.0"/>
      <Node id="38" score="true" recordCount="22">
       <CompoundPredicate booleanOperator="surrogate">
        <SimpleSetPredicate field="code" booleanOperator="isIn">
         <Array n="3" type="string">"07" "a" "é"</Array>
        </SimpleSetPredicate>
        <SimplePredicate field="net income" operator="lessOrEqual" value="1.85"/>
        <SimplePredicate field="order" operator="lessOrEqual" value="62.481627226299395"/>
        <SimplePredicate field="day" operator="greaterThan" value="2024-03-31T17:32:00.500000"/>
        <CompoundPredicate booleanOperator="and">
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="100%"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="5&quot; nail"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="O'Hare"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="x'); DROP TABLE t; --"/>
        </CompoundPredicate>
        <SimpleSetPredicate field="answer" booleanOperator="isIn">
         <Array n="2" type="string">"Yes" "YES"</Array>
        </SimpleSetPredicate>
       </CompoundPredicate>
       <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
       <ScoreDistribution value="true" recordCount="22" probability="1.0"/>
      </Node>
      <Node id="39" score="true" recordCount="16">
       <CompoundPredicate booleanOperator="surrogate">
        <SimpleSetPredicate field="code" booleanOperator="isNotIn">
         <Array n="3" type="string">"07" "a" "é"</Array>
        </SimpleSetPredicate>
        <SimplePredicate field="net income" operator="greaterThan" value="1.85"/>
        <SimplePredicate field="order" operator="greaterThan" value="62.481627226299395"/>
        <SimplePredicate field="day" operator="lessOrEqual" value="2024-03-31T17:32:00.500000"/>
        <CompoundPredicate booleanOperator="or">
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="100%"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="5&quot; nail"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="O'Hare"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="x'); DROP TABLE t; --"/>
        </CompoundPredicate>
        <SimpleSetPredicate field="answer" booleanOperator="isNotIn">
         <Array n="2" type="string">"Yes" "YES"</Array>
        </SimpleSetPredicate>
       </CompoundPredicate>
       <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
       <ScoreDistribution value="true" recordCount="16" probability="1.0"/>
      </Node>
     </Node>
    </Node>
    <Node id="7" score="true" recordCount="15">
     <CompoundPredicate booleanOperator="surrogate">
      <SimpleSetPredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" booleanOperator="isIn">
       <Array n="2" type="string">"a&#9;b" "東京"</Array>
      </SimpleSetPredicate>
      <SimplePredicate field="order" operator="lessOrEqual" value="57.521007161257366"/>
     </CompoundPredicate>
     <ScoreDistribution value="false" recordCount="2" probability="0.23529411764705882"/>
     <ScoreDistribution value="true" recordCount="13" probability="0.7647058823529411"/>
    </Node>
   </Node>
  </Node>
 </TreeModel>
 <Extension extender="Treewright" name="task">{
  "target": {"name":"y","kind":"categorical","categories":["False","True"],"spellings":{},"stored_as":"boolean"},
  "variables": [{"name":"order","kind":"numeric"},{"name":"net income","kind":"numeric"},{"name":"a\"b'c`d] &lt;&amp;&gt;\\","kind":"categorical","categories":["${user}","100%","5\" nail",":name","&lt;=50K","C:\\","New York","O'Hare","R&amp;D","[bold]x[/]","\\'","a\tb","two\nlines","x'); DROP TABLE t; --","東京","🌲"],"spellings":{},"stored_as":"text"},{"name":"code","kind":"categorical","categories":["007","07","7","A","a","e","é"],"spellings":{},"stored_as":"text"},{"name":"answer","kind":"categorical","categories":["No","Yes"],"spellings":{"No":["no"],"Yes":["YES"]},"stored_as":"text"},{"name":"grade","kind":"categorical","categories":["1","2","3","10"],"spellings":{},"stored_as":"number"},{"name":"flag","kind":"categorical","categories":["False","True"],"spellings":{},"stored_as":"boolean"},{"name":"day","kind":"date"}],
  "criterion": "gini",
  "totals": [80,160],
  "priors": [0.5,0.5],
  "costs": [0,1,1,0],
  "new_classes": []
 }</Extension>
 <Extension extender="Treewright" name="habits">{
  "separator": [null,null,null,null,null,null,null,null,null],
  "decimal": [null,null,null,null,null,null,null,null,null],
  "order": [null,null,null,null,null,null,null,null,null],
  "is_percent": [false,false,false,false,false,false,false,false,false],
  "minus": [null,null,null,null,null,null,null,null,null],
  "span": [[-232.0,257.0],[-3.4,3.7],null,null,null,null,null,[1700000000.0,1730000000.0],null],
  "sizes": [[0.838,61.9],[0.1,0.9],null,null,null,null,null,[1700000000.0,1720000000.0],null],
  "decimals": [3,1,null,null,null,null,null,0,null],
  "has_namesake": [false,false,false,false,false,false,false,false,false]
 }</Extension>
 <Extension extender="Treewright" name="nodes">{
  "step": null,
  "is_edited": true,
  "next_id": 42,
  "ids": [1,2,4,8,12,18,26,30,31,34,35,27,32,33,19,28,29,13,20,21,9,5,10,14,15,22,23,11,16,17,24,40,41,25,3,6,36,37,38,39,7],
  "end": [41,34,21,20,17,14,11,8,11,10,11,14,13,14,17,16,17,20,19,20,21,34,27,24,27,26,27,34,29,34,33,32,33,34,41,40,37,40,39,40,41]
 }</Extension>
 <Extension extender="Treewright" name="splits">{
  "node": [0,1,2,3,4,5,5,5,5,5,5,6,8,11,11,11,11,14,17,17,21,21,21,21,21,21,22,22,22,24,27,29,30,34,34,35,37,37,37,37,37,37],
  "variable": [0,2,7,0,3,2,0,1,7,3,5,7,6,3,0,1,7,7,0,1,7,2,5,1,3,0,0,1,2,7,1,3,6,2,0,1,3,1,0,7,2,4],
  "threshold": [48.561766416240566,null,1729208449.0,5.383859032985519,null,null,-107.39111066826621,-0.75,1727221312.0,null,null,1705882235.0,null,null,-88.97755539765203,-2.95,1706587229.5,1718248750.5,31.824545036596714,1.45,1713595791.5,null,null,-1.15,null,-10.703109292128564,-54.49073020338538,-1.55,null,1711232824.5,-3.0,null,null,null,57.521007161257366,0.1,null,1.85,62.481627226299395,1711906320.5,null,null],
  "code_count": [0,16,0,0,7,9,0,0,0,5,4,0,2,5,0,0,0,0,0,0,0,7,4,0,7,0,0,0,7,0,0,7,2,16,0,0,7,0,0,0,7,2],
  "other_side": [0,1,0,0,1,0,0,1,1,0,0,0,1,0,0,0,0,0,0,0,0,1,1,1,1,1,0,0,0,0,0,1,0,1,1,0,0,0,0,1,1,1],
  "blank_side": [1,1,1,1,1,0,0,0,0,0,0,0,1,0,0,0,0,1,1,1,1,0,0,0,0,0,0,0,0,1,0,1,0,1,1,1,1,1,1,1,1,1],
  "score": [0.10414452798775135,0.06261570564942164,0.020054347450779997,0.015688255100019786,0.014241499564080204,0.0037797531589773775,0.5777777777777777,0.5777777777777777,0.5777777777777777,0.5555555555555556,0.5555555555555556,0.0010897435897435895,0.001089743589743586,0.0056250000000000015,0.6521739130434783,0.6086956521739131,0.6086956521739131,0.008727272727272722,0.021081216577540113,0.6666666666666666,0.022799945955683652,0.6,0.6,0.58,0.56,0.52,0.019117132867132867,0.75,0.75,0.007700534759358288,0.009796296296296296,0.003273809523809525,0.0,0.004096638655462183,0.7592592592592593,0.0,0.0,0.75,0.65625,0.625,0.59375,0.53125],
  "is_surrogate": [0,0,0,0,0,0,1,1,1,1,1,0,0,0,1,1,1,0,0,1,0,1,1,1,1,1,0,1,1,0,0,0,0,0,1,0,0,1,1,1,1,1],
  "is_imputed": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],
  "is_approximate": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],
  "is_manual": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,1,1,0,0,0,0,0],
  "codes": [1,3,4,6,8,11,13,14,17,19,21,23,25,26,28,30,1,3,4,7,8,11,13,1,2,10,12,17,19,20,23,24,0,3,6,11,13,0,3,4,7,1,2,1,2,6,11,12,4,7,8,15,26,29,30,0,3,4,6,1,2,5,7,8,10,13,4,6,9,14,26,28,30,1,2,5,7,9,11,13,1,3,1,3,5,7,9,11,13,15,17,19,21,22,25,27,28,31,0,3,4,6,9,10,13,2,4,9,14,17,21,26,0,3]
 }</Extension>
 <Extension extender="Treewright" name="train">{
  "rows": [240,175,114,102,78,56,27,3,24,21,3,29,11,18,22,19,3,24,15,9,12,61,29,7,22,19,3,32,1,31,26,25,1,5,65,50,12,38,22,16,15],
  "weight": [240,175,114,102,78,56,27,3,24,21,3,29,11,18,22,19,3,24,15,9,12,61,29,7,22,19,3,32,1,31,26,25,1,5,65,50,12,38,22,16,15],
  "counts": [80,160,78,97,66,48,64,38,55,23,46,10,25,2,2,1,23,1,21,0,2,1,21,8,11,0,10,8,9,13,9,10,0,3,9,15,2,13,7,2,2,10,12,49,10,19,6,1,4,18,2,17,2,1,2,30,1,0,1,30,0,26,0,25,0,1,1,4,2,63,0,50,0,12,0,38,0,22,0,16,2,13]
 }</Extension>
 <Extension extender="Treewright" name="test">{
  "rows": [60,40,29,22,17,13,4,1,3,2,1,9,6,3,4,3,1,5,2,3,7,11,3,1,2,1,1,8,0,8,7,7,0,1,20,19,9,10,5,5,1],
  "weight": [60,40,29,22,17,13,4,1,3,2,1,9,6,3,4,3,1,5,2,3,7,11,3,1,2,1,1,8,0,8,7,7,0,1,20,19,9,10,5,5,1],
  "counts": [20,40,16,24,14,15,13,9,9,8,8,5,3,1,0,1,3,0,2,0,1,0,5,4,3,3,2,1,1,3,1,2,0,1,4,1,2,0,2,1,1,6,2,9,1,2,1,0,0,2,0,1,0,1,1,7,0,0,1,7,1,6,1,6,0,0,0,1,4,16,3,16,2,7,1,9,0,5,1,4,1,0]
 }</Extension>
</PMML>
