// A look at the door action from Node: its parameter vector, and a round trip through JSON.
import { fromJson, getParameters, setParameters, toJson, TriggerRef } from "reflectory";
import { CustomAnimation, Model, TriggerVolume } from "reflectory/world";
import { registry } from "../generated/index.js";
import { DoorAction } from "./door.js";

const action = new DoorAction();
setParameters(registry, action, [
  { key: "door", value: Object.assign(new Model(), { asset: "portcullis" }) },
  { key: "motion", value: new CustomAnimation() },
  { key: "unlockedBy", value: new TriggerRef(new TriggerVolume(), "firstEnter") },
  { key: "delay", value: 250 },
]);

const saved = toJson(registry, action);
console.log(`A door action, saved:\n\n${saved}`);

const loaded = fromJson(registry, saved, { as: DoorAction });
console.log(`Loaded again, it opens "${loaded.door.asset}" after ${loaded.delay} ms.`);
console.log(`Saving that gives ${toJson(registry, loaded) === saved ? "the same" : "other"} text.`);

console.log("\nIts parameter vector:");
console.table(getParameters(registry, loaded), [
  "description",
  "requestType",
  "valueType",
  "isSet",
]);
