<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
 <Header description="A CART tree. Leaves: 3">
  <Application name="Treewright" version="0.1.0"/>
 </Header>
 <MiningBuildTask>
  <Extension extender="Treewright" name="format" value="2"/>
  <Extension extender="Treewright" name="checksum" value="dcfdba54388d629cea142032059ff8d7"/>
  <Extension extender="Treewright" name="settings">{
  "target": null,
  "ignore": [],
  "use": [],
  "categorical": [],
  "numeric": [],
  "weights": null,
  "ordered": [],
  "order": [],
  "blank": [],
  "derive": [],
  "where": null,
  "test_where": null,
  "group": null,
  "rows": null,
  "criterion": null,
  "priors": "train",
  "prior": [],
  "cost": [],
  "class_of_interest": null,
  "monotone": [],
  "measure": [],
  "profit": [],
  "spend": null,
  "missing": "learn",
  "lookahead": 0,
  "lookahead_variables": 5,
  "optimise": true,
  "threads": null,
  "test": null,
  "sample": 0.3,
  "cv": null,
  "seed": 13671,
  "prune_by": null,
  "select": 3,
  "min_parent": 10,
  "min_leaf": 1,
  "max_depth": 200
 }</Extension>
  <Extension extender="Treewright" name="data">{
  "train": {"path":"../format-1/brier.csv","options":{"separator":",","encoding":"utf-8","decimal":null,"header_row":1,"no_header":false,"na":[],"sheet":null,"day_first":null,"year_first":false,"keep_totals":false,"keep_rows":false,"text":[]},"fingerprint":"1343-5ac4fe02","set_aside":[],"labels":[],"width":4},
  "test": null
 }</Extension>
 </MiningBuildTask>
 <DataDictionary numberOfFields="3">
  <DataField name="age" optype="continuous" dataType="double">
   <Value value="" property="missing"/>
   <Value value="NA" property="missing"/>
   <Value value="N/A" property="missing"/>
   <Value value="NaN" property="missing"/>
   <Value value="NULL" property="missing"/>
   <Value value="None" property="missing"/>
   <Value value="?" property="missing"/>
   <Value value="-" property="missing"/>
   <Value value="." property="missing"/>
   <Value value="Infinity" property="missing"/>
   <Value value="-Infinity" property="missing"/>
   <Value value="inf" property="missing"/>
   <Value value="-inf" property="missing"/>
  </DataField>
  <DataField name="debt" optype="continuous" dataType="double">
   <Value value="" property="missing"/>
   <Value value="NA" property="missing"/>
   <Value value="N/A" property="missing"/>
   <Value value="NaN" property="missing"/>
   <Value value="NULL" property="missing"/>
   <Value value="None" property="missing"/>
   <Value value="?" property="missing"/>
   <Value value="-" property="missing"/>
   <Value value="." property="missing"/>
   <Value value="Infinity" property="missing"/>
   <Value value="-Infinity" property="missing"/>
   <Value value="inf" property="missing"/>
   <Value value="-inf" property="missing"/>
  </DataField>
  <DataField name="paid" optype="categorical" dataType="string">
   <Value value="no"/>
   <Value value="yes"/>
  </DataField>
 </DataDictionary>
 <TreeModel functionName="classification" algorithmName="CART" splitCharacteristic="binarySplit" missingValueStrategy="defaultChild">
  <MiningSchema>
   <MiningField name="age" usageType="active" invalidValueTreatment="returnInvalid"/>
   <MiningField name="debt" usageType="active" invalidValueTreatment="returnInvalid"/>
   <MiningField name="paid" usageType="predicted" invalidValueTreatment="asIs"/>
  </MiningSchema>
  <Output>
   <OutputField name="probability(no)" optype="continuous" dataType="double" feature="probability" value="no"/>
   <OutputField name="probability(yes)" optype="continuous" dataType="double" feature="probability" value="yes"/>
   <OutputField name="node" optype="categorical" dataType="string" feature="entityId"/>
   <OutputField name="prediction" optype="categorical" dataType="string" feature="predictedValue"/>
  </Output>
  <Node id="1" score="no" recordCount="84" defaultChild="3">
   <True/>
   <ScoreDistribution value="no" recordCount="42" probability="0.5"/>
   <ScoreDistribution value="yes" recordCount="42" probability="0.5"/>
   <Node id="2" score="no" recordCount="40" defaultChild="5">
    <SimplePredicate field="age" operator="lessOrEqual" value="40.5"/>
    <ScoreDistribution value="no" recordCount="32" probability="0.7392495659944167"/>
    <ScoreDistribution value="yes" recordCount="8" probability="0.2607504340055833"/>
    <Node id="4" score="no" recordCount="18">
     <SimplePredicate field="debt" operator="lessOrEqual" value="18.5"/>
     <ScoreDistribution value="no" recordCount="10" probability="0.5598600838274801"/>
     <ScoreDistribution value="yes" recordCount="8" probability="0.44013991617251996"/>
    </Node>
    <Node id="5" score="no" recordCount="22">
     <SimplePredicate field="debt" operator="greaterThan" value="18.5"/>
     <ScoreDistribution value="no" recordCount="22" probability="0.8496710641064408"/>
     <ScoreDistribution value="yes" recordCount="0" probability="0.1503289358935592"/>
    </Node>
   </Node>
   <Node id="3" score="yes" recordCount="44">
    <SimplePredicate field="age" operator="greaterThan" value="40.5"/>
    <ScoreDistribution value="no" recordCount="10" probability="0.29294750199821323"/>
    <ScoreDistribution value="yes" recordCount="34" probability="0.7070524980017868"/>
   </Node>
  </Node>
 </TreeModel>
 <Extension extender="Treewright" name="task">{
  "target": {"name":"paid","kind":"categorical","categories":["no","yes"],"notation":{"separator":","}},
  "variables": [{"name":"age","kind":"numeric","notation":{"kind":"number","separator":","},"span":[18.0,68.0,18.0]},{"name":"debt","kind":"numeric","notation":{"kind":"number","separator":","},"span":[0.0,48.0,1.0]},{"name":"region","kind":"categorical","notation":{"separator":","}}],
  "weights": null,
  "criterion": "gini",
  "totals": [42,42],
  "priors": [0.5,0.5],
  "costs": [0,1,1,0],
  "with_blanks": ["debt"],
  "new_classes": [],
  "amounts": []
 }</Extension>
 <Extension extender="Treewright" name="nodes">{
  "step": null,
  "is_edited": false,
  "next_id": 6,
  "ids": [1,2,4,5,3],
  "end": [5,4,3,4,5]
 }</Extension>
 <Extension extender="Treewright" name="splits">{
  "node": [0,1],
  "variable": [0,1],
  "threshold": [40.5,18.5],
  "code_count": [0,0],
  "other_side": [0,0],
  "blank_side": [0,0],
  "score": [0.16363636363636364,0.046560846560846574],
  "is_surrogate": [0,0],
  "is_imputed": [0,0],
  "is_approximate": [0,0],
  "is_manual": [0,0],
  "continues": [0,0],
  "had_blanks": [0,0],
  "absent_count": [0,0],
  "codes": []
 }</Extension>
 <Extension extender="Treewright" name="distributions">{
  "age": {"cuts":[24.5,30.5,33.5,38.5,42.5,48.5,51.5,57.5,63.5],"codes":[],"weights":[9,9,9,9,9,6,8,10,8,7,0]},
  "debt": {"cuts":[5.0,9.5,16.5,24.5,26.5,33.5,36.5,41.0,46.5],"codes":[],"weights":[10,6,6,10,4,9,6,7,8,6,12]}
 }</Extension>
 <Extension extender="Treewright" name="train">{
  "rows": [84,40,18,22,44],
  "weight": [84,40,18,22,44],
  "counts": [42,42,32,8,10,8,22,0,10,34]
 }</Extension>
 <Extension extender="Treewright" name="test">{
  "rows": [36,15,6,9,21],
  "weight": [36,15,6,9,21],
  "counts": [18,18,12,3,4,2,8,1,6,15]
 }</Extension>
 <Extension extender="Treewright" name="smoothed">{
  "values": [null,null,0.7392495659944472,0.2607504340055941,0.5598600838275122,0.4401399161725452,0.8496710641064832,0.15032893589356672,0.29294750199821895,0.7070524980018007]
 }</Extension>
 <Extension extender="Treewright" name="optimisation">{
  "budget": {"leaves":3,"was_chosen":false},
  "leaves_before": 3,
  "before": {"cost":0.37582474577424063,"error":0.25,"baseline":0.5,"auc":0.7685185185185185,"r2":null},
  "ceiling": {"cost":0.40136187305160104,"error":0.3055555555555556,"baseline":0.5,"auc":0.7561728395061728,"r2":null}
 }</Extension>
 <Extension extender="Treewright" name="pruning">{
  "collapse": [2,1,0,0,0],
  "alpha": [0.0,0.03823031633840618,0.1556029266167119],
  "leaves": [3,2,1],
  "train_cost": [0.30616675704488194,0.3443970733832881,0.5],
  "test_cost": [0.36618463514240135,0.3745651234425721,0.5],
  "se": [0.06153256489521323,0.06277552966022831,0.0]
 }</Extension>
</PMML>
