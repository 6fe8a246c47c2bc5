<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
 <Header description="A CART tree. Leaves: 2">
  <Application name="Treewright" version="0.1.0"/>
 </Header>
 <MiningBuildTask>
  <Extension extender="Treewright" name="format" value="1"/>
  <Extension extender="Treewright" name="checksum" value="dfa9c38b962b39de33d54a019ded81c2"/>
  <Extension extender="Treewright" name="settings">{
  "target": null,
  "ignore": [],
  "use": [],
  "categorical": [],
  "numeric": [],
  "weights": null,
  "criterion": null,
  "missing": "learn",
  "priors": "train",
  "prior": [],
  "cost": [],
  "test": null,
  "sample": null,
  "cv": 3,
  "seed": 13671,
  "min_parent": 25,
  "min_leaf": 1,
  "max_depth": 200,
  "lookahead": 0,
  "lookahead_variables": 5,
  "prune_by": "brier",
  "select": "1se",
  "threads": null
 }</Extension>
  <Extension extender="Treewright" name="data">{
  "train": {"path":"brier.csv","fingerprint":"1343-5ac4fe02","options":{"separator":",","encoding":"utf-8","decimal":null,"header_row":1,"no_header":false,"na":[],"sheet":null,"day_first":null,"keep_totals":false,"keep_rows":false,"text":[]}},
  "test": null
 }</Extension>
 </MiningBuildTask>
 <DataDictionary numberOfFields="2">
  <DataField name="age" optype="continuous" dataType="double"/>
  <DataField name="paid" optype="categorical" dataType="string">
   <Value value="no"/>
   <Value value="yes"/>
  </DataField>
 </DataDictionary>
 <TreeModel functionName="classification" algorithmName="CART" splitCharacteristic="binarySplit" missingValueStrategy="defaultChild">
  <MiningSchema>
   <MiningField name="age" invalidValueTreatment="asMissing"/>
   <MiningField name="paid" usageType="target"/>
  </MiningSchema>
  <Output>
   <OutputField name="probability(no)" optype="continuous" dataType="double" feature="probability" value="no"/>
   <OutputField name="probability(yes)" optype="continuous" dataType="double" feature="probability" value="yes"/>
   <OutputField name="node" optype="categorical" dataType="string" feature="entityId"/>
  </Output>
  <Node id="1" score="no" recordCount="120" defaultChild="3">
   <True/>
   <ScoreDistribution value="no" recordCount="60" probability="0.5"/>
   <ScoreDistribution value="yes" recordCount="60" probability="0.5"/>
   <Node id="2" score="no" recordCount="55">
    <SimplePredicate field="age" operator="lessOrEqual" value="40.5"/>
    <ScoreDistribution value="no" recordCount="44" probability="0.7999999999999999"/>
    <ScoreDistribution value="yes" recordCount="11" probability="0.19999999999999998"/>
   </Node>
   <Node id="3" score="yes" recordCount="65">
    <SimplePredicate field="age" operator="greaterThan" value="40.5"/>
    <ScoreDistribution value="no" recordCount="16" probability="0.24615384615384617"/>
    <ScoreDistribution value="yes" recordCount="49" probability="0.7538461538461538"/>
   </Node>
  </Node>
 </TreeModel>
 <Extension extender="Treewright" name="task">{
  "target": {"name":"paid","kind":"categorical","categories":["no","yes"],"spellings":{},"stored_as":"text"},
  "variables": [{"name":"age","kind":"numeric"},{"name":"debt","kind":"numeric"},{"name":"region","kind":"categorical","categories":["e","n","s","w"],"spellings":{},"stored_as":"text"}],
  "criterion": "gini",
  "totals": [60,60],
  "priors": [0.5,0.5],
  "costs": [0,1,1,0],
  "new_classes": []
 }</Extension>
 <Extension extender="Treewright" name="habits">{
  "separator": [",",",",",",","],
  "decimal": [null,null,null,null],
  "order": [null,null,null,null],
  "is_percent": [false,false,false,false],
  "minus": [null,null,null,null],
  "span": [[18.0,68.0],[0.0,48.0],null,null],
  "sizes": [[18.0,43.0],[1.0,27.0],null,null],
  "decimals": [0,0,null,null],
  "has_namesake": [false,false,false,false]
 }</Extension>
 <Extension extender="Treewright" name="nodes">{
  "step": 6,
  "is_edited": false,
  "next_id": 22,
  "ids": [1,2,4,8,9,5,3,6,7,10,11,12,13,14,16,17,18,19,20,21,15],
  "end": [21,6,5,4,5,6,21,8,21,10,21,12,21,20,15,20,17,20,19,20,21]
 }</Extension>
 <Extension extender="Treewright" name="splits">{
  "node": [0,1,2,6,8,10,12,13,15,17],
  "variable": [0,1,0,1,0,0,1,1,2,0],
  "threshold": [40.5,21.0,31.0,21.5,45.5,48.5,39.5,26.5,null,60.5],
  "code_count": [0,0,0,0,0,0,0,0,4,0],
  "other_side": [0,0,0,0,0,0,0,0,0,0],
  "blank_side": [0,0,1,0,0,0,1,0,0,1],
  "score": [0.15230769230769234,0.0408974358974359,0.009539072039072036,0.018019105077928605,0.011154684095860562,0.01851851851851851,0.015816993464052274,0.016599232285506794,0.004456790123456791,0.002449074074074074],
  "is_surrogate": [0,0,0,0,0,0,0,0,0,0],
  "is_imputed": [0,0,0,0,0,0,0,0,0,0],
  "is_approximate": [0,0,0,0,0,0,0,0,0,0],
  "is_manual": [0,0,0,0,0,0,0,0,0,0],
  "codes": [1,2,4,6]
 }</Extension>
 <Extension extender="Treewright" name="train">{
  "rows": [120,55,26,14,12,29,65,14,51,6,45,5,40,34,7,27,2,25,16,9,6],
  "weight": [120,55,26,14,12,29,65,14,51,6,45,5,40,34,7,27,2,25,16,9,6],
  "counts": [60,60,44,11,15,11,10,4,5,7,29,0,16,49,0,14,16,35,0,6,16,29,4,1,12,28,8,26,4,3,4,23,1,1,3,22,1,15,2,7,4,2]
 }</Extension>
 <Extension extender="Treewright" name="pruning">{
  "collapse": [7,6,3,0,0,0,5,0,4,0,4,0,4,4,0,2,0,1,0,0,0],
  "alpha": [0.0,0.0024490740740740653,0.0044567901234567955,0.009539072039072033,0.015522357090984538,0.018019105077928622,0.04089743589743594,0.15230769230769228],
  "leaves": [11,10,9,8,4,3,2,1],
  "train_cost": [0.21024140211640213,0.2126904761904762,0.217147266313933,0.22668633835300503,0.28877576671694316,0.30679487179487175,0.3476923076923077,0.49999999999999994],
  "test_cost": [0.5200444909269251,0.5200444909269251,0.5200444909269251,0.4896638674487756,0.48403423781914595,0.480780064024767,0.4351016378057917,0.5],
  "se": [0.059242966978150596,0.059242966978150596,0.059242966978150596,0.05536042865038363,0.05551939242161539,0.05372303128476516,0.04857131169328536,0.0]
 }</Extension>
 <Extension extender="Treewright" name="folds">{
  "first_step": [7,6,0,0,6,0,0,5,4,0,0,0,7,6,0,0,6,0,5,0,3,0,0,7,6,0,0,6,3,0,0,0],
  "stop_step": [8,7,6,6,7,6,6,6,5,4,4,5,8,7,6,6,7,6,6,5,5,3,3,8,7,6,6,7,6,3,3,6],
  "prediction": [0,0,0,0,1,1,0,1,1,1,1,0,0,0,0,0,1,1,1,0,1,1,1,0,0,0,0,1,1,1,1,0],
  "probabilities": [0.5,0.5,0.7647058823529411,0.23529411764705882,0.5555555555555556,0.4444444444444445,1.0,0.0,0.30434782608695654,0.6956521739130435,0.0,1.0,1.0,0.0,0.3235294117647059,0.6764705882352942,0.26666666666666666,0.7333333333333334,0.3333333333333333,0.6666666666666666,0.0,1.0,0.7500000000000001,0.25,0.5,0.5,0.8928571428571429,0.10714285714285716,0.5,0.5,1.0,0.0,0.28846153846153844,0.7115384615384616,0.0625,0.9375,0.3888888888888889,0.611111111111111,0.6363636363636364,0.36363636363636365,0.28,0.72,0.0,1.0,0.33333333333333337,0.6666666666666667,0.5,0.5,0.8292682926829268,0.17073170731707316,0.631578947368421,0.3684210526315789,1.0,0.0,0.15384615384615385,0.8461538461538461,0.08823529411764706,0.9117647058823529,0.25,0.7499999999999999,0.0,1.0,0.6000000000000001,0.4]
 }</Extension>
 <Extension extender="Treewright" name="folds-train">{
  "rows": [80,34,18,16,46,9,3,34,30,24,6,4,80,28,6,22,52,16,36,11,25,4,21,80,41,19,22,39,34,12,22,5],
  "weight": [80,34,18,16,46,9,3,34,30,24,6,4,80,28,6,22,52,16,36,11,25,4,21,80,41,19,22,39,34,12,22,5],
  "counts": [40,40,26,8,10,8,16,0,14,32,0,9,3,0,11,23,8,22,8,16,0,6,3,1,40,40,25,3,3,3,22,0,15,37,1,15,14,22,7,4,7,18,0,4,7,14,40,40,34,7,12,7,22,0,6,33,3,31,3,9,0,22,3,2]
 }</Extension>
 <Extension extender="Treewright" name="folds-test">{
  "rows": [40,18,6,12,22,4,2,16,14,12,2,2,40,15,8,7,25,8,17,6,11,4,7,40,15,7,8,25,18,9,9,7],
  "weight": [40,18,6,12,22,4,2,16,14,12,2,2,40,15,8,7,25,8,17,6,11,4,7,40,15,7,8,25,18,9,9,7],
  "counts": [20,20,16,2,4,2,12,0,4,18,2,2,1,1,1,15,0,14,0,12,0,2,1,1,20,20,11,4,6,2,5,2,9,16,3,5,6,11,2,4,4,7,3,1,1,6,20,20,10,5,3,4,7,1,10,15,8,10,3,6,5,4,2,5]
 }</Extension>
</PMML>
