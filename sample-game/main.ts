import { fromJson, getParameters, setParameters, toJson, TriggerRef, Vec3 } from "reflectory";
import { registry } from "../generated/index.js";
import { DoorAction } from "./door.js";
import { Motion, PressurePlate, Prop } from "./scenery.js";

const door = new Prop();
door.name = "Cellar door";
const rise = new Motion();
rise.travel = new Vec3(0, 2.5, 0);

const action = new DoorAction();
setParameters(registry, action, [
  { key: "door", value: door },
  { key: "motion", value: rise },
  { key: "unlockedBy", value: new TriggerRef(new PressurePlate(), "firstEnter") },
  { key: "delay", value: 250 },
]);

const saved = toJson(registry, action);
console.log(`A door action, saved:\n\n${saved}`);

const loaded = fromJson(registry, saved, { as: DoorAction });
console.log(`Loaded again, it opens "${loaded.door.name}" after ${loaded.delay} ms.`);
console.log(`Saving that gives ${toJson(registry, loaded) === saved ? "the same" : "other"} text.`);

console.log("\nIts parameter vector:");
console.table(getParameters(registry, loaded), [
  "description",
  "requestType",
  "valueType",
  "isSet",
]);
