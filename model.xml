<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
 <Header description="A CART tree. Leaves: 16">
  <Application name="Treewright" version="0.1.0"/>
 </Header>
 <MiningBuildTask>
  <Extension extender="Treewright" name="format" value="1"/>
  <Extension extender="Treewright" name="checksum" value="46b7e1acf78d87c33689b3ec9854fefa"/>
  <Extension extender="Treewright" name="settings">{
  "target": null,
  "ignore": [],
  "use": [],
  "categorical": ["code","grade"],
  "numeric": [],
  "weights": null,
  "criterion": null,
  "missing": "impute",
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
 <DataDictionary numberOfFields="8">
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
   <MiningField name="flag" invalidValueTreatment="asMissing"/>
   <MiningField name="day" invalidValueTreatment="returnInvalid"/>
   <MiningField name="y" usageType="target"/>
  </MiningSchema>
  <Output>
   <OutputField name="probability(false)" optype="continuous" dataType="double" feature="probability" value="false"/>
   <OutputField name="probability(true)" optype="continuous" dataType="double" feature="probability" value="true"/>
   <OutputField name="node" optype="categorical" dataType="string" feature="entityId"/>
  </Output>
  <Node id="1" score="true" recordCount="240" defaultChild="3">
   <True/>
   <ScoreDistribution value="false" recordCount="80" probability="0.5"/>
   <ScoreDistribution value="true" recordCount="160" probability="0.5"/>
   <Node id="2" score="false" recordCount="118" defaultChild="4">
    <CompoundPredicate booleanOperator="or">
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="${user}"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="100%"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="New York"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="R&amp;D"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="[bold]x[/]"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="\'"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="a&#9;b"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="two&#10;lines"/>
    </CompoundPredicate>
    <ScoreDistribution value="false" recordCount="59" probability="0.6666666666666666"/>
    <ScoreDistribution value="true" recordCount="59" probability="0.3333333333333333"/>
    <Node id="4" score="false" recordCount="81" defaultChild="8">
     <SimplePredicate field="order" operator="lessOrEqual" value="3.227127931934498e-05"/>
     <ScoreDistribution value="false" recordCount="50" probability="0.7633587786259542"/>
     <ScoreDistribution value="true" recordCount="31" probability="0.2366412213740458"/>
     <Node id="8" score="false" recordCount="50" defaultChild="16">
      <SimpleSetPredicate field="code" booleanOperator="isNotIn">
       <Array n="2" type="string">"07" "a"</Array>
      </SimpleSetPredicate>
      <ScoreDistribution value="false" recordCount="40" probability="0.8888888888888888"/>
      <ScoreDistribution value="true" recordCount="10" probability="0.1111111111111111"/>
      <Node id="16" score="false" recordCount="38" defaultChild="20">
       <SimplePredicate field="order" operator="lessOrEqual" value="7.532822957423576e-06"/>
       <ScoreDistribution value="false" recordCount="36" probability="0.9729729729729729"/>
       <ScoreDistribution value="true" recordCount="2" probability="0.02702702702702703"/>
       <Node id="20" score="false" recordCount="28">
        <CompoundPredicate booleanOperator="and">
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="[bold]x[/]"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="\'"/>
        </CompoundPredicate>
        <ScoreDistribution value="false" recordCount="28" probability="1.0"/>
        <ScoreDistribution value="true" recordCount="0" probability="0.0"/>
       </Node>
       <Node id="21" score="false" recordCount="10">
        <CompoundPredicate booleanOperator="or">
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="[bold]x[/]"/>
         <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="\'"/>
        </CompoundPredicate>
        <ScoreDistribution value="false" recordCount="8" probability="0.888888888888889"/>
        <ScoreDistribution value="true" recordCount="2" probability="0.11111111111111112"/>
       </Node>
      </Node>
      <Node id="17" score="true" recordCount="12">
       <SimplePredicate field="order" operator="greaterThan" value="7.532822957423576e-06"/>
       <ScoreDistribution value="false" recordCount="4" probability="0.5"/>
       <ScoreDistribution value="true" recordCount="8" probability="0.5"/>
      </Node>
     </Node>
     <Node id="9" score="true" recordCount="31" defaultChild="19">
      <SimpleSetPredicate field="code" booleanOperator="isIn">
       <Array n="2" type="string">"07" "a"</Array>
      </SimpleSetPredicate>
      <ScoreDistribution value="false" recordCount="10" probability="0.48780487804878053"/>
      <ScoreDistribution value="true" recordCount="21" probability="0.5121951219512195"/>
      <Node id="18" score="false" recordCount="9">
       <SimplePredicate field="net income" operator="lessOrEqual" value="-1.5"/>
       <ScoreDistribution value="false" recordCount="7" probability="0.875"/>
       <ScoreDistribution value="true" recordCount="2" probability="0.125"/>
      </Node>
      <Node id="19" score="true" recordCount="22" defaultChild="23">
       <SimplePredicate field="net income" operator="greaterThan" value="-1.5"/>
       <ScoreDistribution value="false" recordCount="3" probability="0.24000000000000005"/>
       <ScoreDistribution value="true" recordCount="19" probability="0.76"/>
       <Node id="22" score="false" recordCount="4">
        <SimplePredicate field="day" operator="lessOrEqual" value="2024-02-02T19:34:46"/>
        <ScoreDistribution value="false" recordCount="3" probability="0.8571428571428572"/>
        <ScoreDistribution value="true" recordCount="1" probability="0.14285714285714285"/>
       </Node>
       <Node id="23" score="true" recordCount="18">
        <SimplePredicate field="day" operator="greaterThan" value="2024-02-02T19:34:46"/>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="18" probability="1.0"/>
       </Node>
      </Node>
     </Node>
    </Node>
    <Node id="5" score="true" recordCount="37" defaultChild="10">
     <SimplePredicate field="order" operator="greaterThan" value="3.227127931934498e-05"/>
     <ScoreDistribution value="false" recordCount="9" probability="0.3913043478260869"/>
     <ScoreDistribution value="true" recordCount="28" probability="0.6086956521739131"/>
     <Node id="10" score="true" recordCount="19">
      <CompoundPredicate booleanOperator="and">
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="R&amp;D"/>
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="[bold]x[/]"/>
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="\'"/>
      </CompoundPredicate>
      <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
      <ScoreDistribution value="true" recordCount="19" probability="1.0"/>
     </Node>
     <Node id="11" score="false" recordCount="18">
      <CompoundPredicate booleanOperator="or">
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="R&amp;D"/>
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="[bold]x[/]"/>
       <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="equal" value="\'"/>
      </CompoundPredicate>
      <ScoreDistribution value="false" recordCount="9" probability="0.6666666666666666"/>
      <ScoreDistribution value="true" recordCount="9" probability="0.3333333333333333"/>
     </Node>
    </Node>
   </Node>
   <Node id="3" score="true" recordCount="122" defaultChild="7">
    <CompoundPredicate booleanOperator="and">
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="${user}"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="100%"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="New York"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="R&amp;D"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="[bold]x[/]"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="\'"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="a&#9;b"/>
     <SimplePredicate field="a&quot;b'c`d] &lt;&amp;&gt;\" operator="notEqual" value="two&#10;lines"/>
    </CompoundPredicate>
    <ScoreDistribution value="false" recordCount="21" probability="0.2937062937062937"/>
    <ScoreDistribution value="true" recordCount="101" probability="0.7062937062937064"/>
    <Node id="6" score="false" recordCount="27" defaultChild="13">
     <SimplePredicate field="order" operator="lessOrEqual" value="-7.3868907201892e-05"/>
     <ScoreDistribution value="false" recordCount="17" probability="0.7727272727272727"/>
     <ScoreDistribution value="true" recordCount="10" probability="0.22727272727272727"/>
     <Node id="12" score="true" recordCount="11">
      <SimpleSetPredicate field="answer" booleanOperator="isIn">
       <Array n="2" type="string">"No" "no"</Array>
      </SimpleSetPredicate>
      <ScoreDistribution value="false" recordCount="2" probability="0.3076923076923077"/>
      <ScoreDistribution value="true" recordCount="9" probability="0.6923076923076923"/>
     </Node>
     <Node id="13" score="false" recordCount="16">
      <SimpleSetPredicate field="answer" booleanOperator="isNotIn">
       <Array n="2" type="string">"No" "no"</Array>
      </SimpleSetPredicate>
      <ScoreDistribution value="false" recordCount="15" probability="0.9677419354838709"/>
      <ScoreDistribution value="true" recordCount="1" probability="0.03225806451612903"/>
     </Node>
    </Node>
    <Node id="7" score="true" recordCount="95" defaultChild="15">
     <SimplePredicate field="order" operator="greaterThan" value="-7.3868907201892e-05"/>
     <ScoreDistribution value="false" recordCount="4" probability="0.08080808080808081"/>
     <ScoreDistribution value="true" recordCount="91" probability="0.9191919191919191"/>
     <Node id="14" score="false" recordCount="10">
      <SimplePredicate field="day" operator="lessOrEqual" value="2024-01-09T07:23:06"/>
      <ScoreDistribution value="false" recordCount="4" probability="0.5714285714285714"/>
      <ScoreDistribution value="true" recordCount="6" probability="0.4285714285714286"/>
     </Node>
     <Node id="15" score="true" recordCount="85" defaultChild="24">
      <SimplePredicate field="day" operator="greaterThan" value="2024-01-09T07:23:06"/>
      <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
      <ScoreDistribution value="true" recordCount="85" probability="1.0"/>
      <Node id="24" score="true" recordCount="46" defaultChild="27">
       <SimplePredicate field="net income" operator="lessOrEqual" value="0.1"/>
       <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
       <ScoreDistribution value="true" recordCount="46" probability="1.0"/>
       <Node id="26" score="true" recordCount="30" defaultChild="31">
        <SimplePredicate field="net income" operator="isNotMissing"/>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="30" probability="1.0"/>
        <Node id="30" score="true" recordCount="23">
         <SimpleSetPredicate field="flag" booleanOperator="isIn">
          <Array n="2" type="string">"false" "true"</Array>
         </SimpleSetPredicate>
         <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
         <ScoreDistribution value="true" recordCount="23" probability="1.0"/>
        </Node>
        <Node id="31" score="true" recordCount="7">
         <SimpleSetPredicate field="flag" booleanOperator="isNotIn">
          <Array n="2" type="string">"false" "true"</Array>
         </SimpleSetPredicate>
         <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
         <ScoreDistribution value="true" recordCount="7" probability="1.0"/>
        </Node>
       </Node>
       <Node id="27" score="true" recordCount="16">
        <SimplePredicate field="net income" operator="isMissing"/>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="16" probability="1.0"/>
       </Node>
      </Node>
      <Node id="25" score="true" recordCount="39" defaultChild="29">
       <SimplePredicate field="net income" operator="greaterThan" value="0.1"/>
       <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
       <ScoreDistribution value="true" recordCount="39" probability="1.0"/>
       <Node id="28" score="true" recordCount="14">
        <SimpleSetPredicate field="code" booleanOperator="isIn">
         <Array n="3" type="string">"07" "a" "é"</Array>
        </SimpleSetPredicate>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="14" probability="1.0"/>
       </Node>
       <Node id="29" score="true" recordCount="25">
        <SimpleSetPredicate field="code" booleanOperator="isNotIn">
         <Array n="3" type="string">"07" "a" "é"</Array>
        </SimpleSetPredicate>
        <ScoreDistribution value="false" recordCount="0" probability="0.0"/>
        <ScoreDistribution value="true" recordCount="25" probability="1.0"/>
       </Node>
      </Node>
     </Node>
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
  "span": [[-0.000325,0.000203],[-4.3,3.8],null,null,null,null,null,[1700000000.0,1730000000.0],null],
  "sizes": [[1.23e-07,6.41e-05],[0.1,0.9],null,null,null,null,null,[1700000000.0,1720000000.0],null],
  "decimals": [3,1,null,null,null,null,null,0,null],
  "has_namesake": [false,false,false,false,false,false,false,false,false]
 }</Extension>
 <Extension extender="Treewright" name="nodes">{
  "step": null,
  "is_edited": true,
  "next_id": 32,
  "ids": [1,2,4,8,16,20,21,17,9,18,19,22,23,5,10,11,3,6,12,13,7,14,15,24,26,30,31,27,25,28,29],
  "end": [31,16,13,8,7,6,7,8,13,10,13,12,13,16,15,16,31,20,19,20,31,22,31,28,27,26,27,28,31,30,31]
 }</Extension>
 <Extension extender="Treewright" name="splits">{
  "node": [0,1,2,3,4,8,10,13,16,17,20,22,23,24,28],
  "variable": [2,0,3,0,2,1,7,2,0,4,7,1,1,6,3],
  "threshold": [null,3.227127931934498e-05,null,7.532822957423576e-06,null,-1.5,1706902486.0,null,-7.3868907201892e-05,null,1704784986.0,0.1,Infinity,null,null],
  "code_count": [16,0,7,0,8,0,0,8,0,2,0,0,0,2,7],
  "other_side": [0,0,1,0,1,0,0,1,0,0,0,0,0,0,0],
  "blank_side": [0,1,1,1,1,0,0,1,0,0,0,1,0,0,0],
  "score": [0.08221873280567896,0.030104166666666682,0.021995265019312198,0.005763432017543863,0.0009856630824372726,0.013465683023872676,0.0068627450980392165,0.02505681818181818,0.06521183473389357,0.016979797979797984,0.01767676767676768,0.0,0.0,0.0,0.0],
  "is_surrogate": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],
  "is_imputed": [1,1,1,1,1,1,1,1,1,1,1,0,0,0,1],
  "is_approximate": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],
  "is_manual": [0,0,0,0,0,0,0,0,0,0,0,1,1,1,1],
  "codes": [1,3,4,6,8,10,13,14,17,19,21,23,25,26,28,30,1,2,5,7,8,11,13,1,3,13,17,18,20,23,25,1,3,13,16,18,20,23,25,1,2,1,3,0,3,4,6,9,10,13]
 }</Extension>
 <Extension extender="Treewright" name="train">{
  "rows": [240,118,81,50,38,28,10,12,31,9,22,4,18,37,19,18,122,27,11,16,95,10,85,46,30,23,7,16,39,14,25],
  "weight": [240,118,81,50,38,28,10,12,31,9,22,4,18,37,19,18,122,27,11,16,95,10,85,46,30,23,7,16,39,14,25],
  "counts": [80,160,59,59,50,31,40,10,36,2,28,0,8,2,4,8,10,21,7,2,3,19,3,1,0,18,9,28,0,19,9,9,21,101,17,10,2,9,15,1,4,91,4,6,0,85,0,46,0,30,0,23,0,7,0,16,0,39,0,14,0,25]
 }</Extension>
 <Extension extender="Treewright" name="test">{
  "rows": [60,23,19,15,15,11,4,0,4,0,4,3,1,4,2,2,37,9,2,7,28,3,25,14,11,10,1,3,11,6,5],
  "weight": [60,23,19,15,15,11,4,0,4,0,4,3,1,4,2,2,37,9,2,7,28,3,25,14,11,10,1,3,11,6,5],
  "counts": [20,40,10,13,10,9,8,7,8,7,5,6,3,1,0,0,2,2,0,0,2,2,1,2,1,0,0,4,0,2,0,2,10,27,5,4,1,1,4,3,5,23,2,1,3,22,3,11,3,8,2,8,1,0,0,3,0,11,0,6,0,5]
 }</Extension>
</PMML>
