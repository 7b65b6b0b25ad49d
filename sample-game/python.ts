// Written by `reflectory python` from the game's scripts. Do not edit.
// Scripts: 737650c1abc42ce2
import * as $ from "reflectory";
import * as $python from "reflectory/python";

// prettier-ignore
declare const URL: new (path: string, base: string) => { href: string };
// prettier-ignore
type $Meta = ImportMeta & { url: string };

// prettier-ignore
const $base = $python.recordedScripts(1, {
  wisp: { asset: "wisp", location: "scripts/wisp.py", url: () => new URL("./content/scripts/wisp.py", (import.meta as $Meta).url) },
});

// prettier-ignore
export class Wisp extends $base({
  script: "wisp",
  name: "Wisp",
  methods: ["on_attach", "play"],
  parameters: () => [
    { key: "home", description: "Home", requestType: "COORDINATE", valueType: "VEC4", isSet: true, unit: "m", types: ["reflectory:Vec3"], value: new $.Vec3(0, 1.2, 0) },
    { key: "radius", description: "Radius", requestType: "FREE_NUMBER", valueType: "DOUBLE", isSet: true, min: 0, softMax: 5, unit: "m", value: 1.5 },
    { key: "period", description: "Period", requestType: "FREE_NUMBER", valueType: "DOUBLE", isSet: true, min: 0.1, softMax: 10, unit: "s", tooltip: "How long a round takes.", value: 4 },
    { key: "curiosity", description: "Curiosity", requestType: "FREE_NUMBER", valueType: "DOUBLE", isSet: true, min: 0, softMax: 10, unit: "m", tooltip: "How near is near.", value: 3 },
    { key: "glow", description: "Glow", requestType: "COLOR", valueType: "VEC4", isSet: true, types: ["reflectory:Color"], value: new $.Color(0.5, 1, 0.7, 1) },
    { key: "angle", description: "Angle", requestType: "FREE_NUMBER", valueType: "DOUBLE", isSet: true, hidden: true, value: 0 },
  ],
}) {
  declare home: $.Vec3;
  declare radius: number;
  declare period: number;
  declare curiosity: number;
  declare glow: $.Color;
  declare angle: number;
}
// prettier-ignore
export const Wisp$type = $.defineHandWrittenType(Wisp, { id: "Wisp", kind: "actor" });
