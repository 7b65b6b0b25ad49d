import { expect } from "vitest";
import { ReflectError } from "../../runtime/error.js";

/** The text of a `Parameter` element on one line. `null` leaves a child out. */
export function entry(index, request, description, type, value, isSet = "True"): string {
  const children = { RequestType: request, Description: description, Value: value };
  return `<Parameter>${Object.entries({ ...children, valueType: type, IsSet: isSet, Index: index })
    .filter(([, text]) => text !== null)
    .map(([name, text]) => `<${name}>${text}</${name}>`)
    .join("")}</Parameter>`;
}

export const long = (index, description, value, isSet?) =>
  entry(index, "FreeNumber", description, "Long", value, isSet);

/** All that the references of `EVERY_TYPE` name, on one line. */
const TARGETS = [
  "<ObjectGroups><ObjectGroup><ID>30</ID><Children><Child><Object><ID>2</ID></Object></Child></Children></ObjectGroup></ObjectGroups>",
  "<GUILayers><GUILayer><GUIElement><Type>GUIText</Type><ID>3</ID></GUIElement></GUILayer></GUILayers>",
  "<Lights><Light><ID>4</ID></Light></Lights><Sounds><Sound><ID>5</ID></Sound></Sounds>",
  "<CameraRigs><CameraRig><ID>6</ID></CameraRig></CameraRigs>",
  "<Triggers><Trigger><ID>7</ID></Trigger></Triggers>",
  "<LoadedAnimations><LoadedAnimation><Index>0</Index></LoadedAnimation></LoadedAnimations>",
].join("");

const map = (body) => `<World>${TARGETS}${body}</World>\n`;
const action = (name, list) =>
  `<${name}><Name>Owner</Name><parameters>${list}</parameters><Enabled>True</Enabled></${name}>`;
const volume = (name) => (list) =>
  map(`<Triggers><Trigger><ID>9</ID>${action(name, list)}</Trigger></Triggers>`);

const WRAPPERS = {
  "trigger.firstEnter": volume("FirstEnterTriggerCode"),
  "trigger.enter": volume("EnterTriggerCode"),
  "trigger.exit": volume("ExitTriggerCode"),
  guiButton: (list) =>
    map(
      `<GUILayers><GUILayer><GUIElement><Type>GUIButton</Type><ID>9</ID>${action("onClickTrigger", list)}</GUIElement></GUILayer></GUILayers>`,
    ),
  onLoadAction: (list) =>
    map(
      `<OnloadActions><OnloadAction><ActionName>Owner</ActionName><Parameters>${list}</Parameters><Index>0</Index></OnloadAction></OnloadActions>`,
    ),
  actor: (list) =>
    map(
      `<Objects><Object><ID>8</ID><Actor><ID>9</ID><TypeName>Owner</TypeName><parameters>${list}</parameters></Actor></Object></Objects>`,
    ),
  playerExtension: (list) =>
    map(
      `<Player><ExtensionName>Owner</ExtensionName><ExtensionParameters>${list}</ExtensionParameters></Player>`,
    ),
  cameraRig: (list) =>
    map(
      `<CameraRigs><CameraRig><ID>9</ID><Name>Chase</Name><Type>Owner</Type><Parameters>${list}</Parameters></CameraRig></CameraRigs>`,
    ),
  renderMethod: (list) =>
    `<GraphicsPipeline><Stages><StageInformation><RenderMethods><Method><Name>Owner</Name><Parameters>${list}</Parameters></Method></RenderMethods></StageInformation></Stages></GraphicsPipeline>`,
  nodeGraphRenderMethod: (list) =>
    `<NodeGraph><NodeTypes><NodeType><NodeExtension>Stage</NodeExtension></NodeType></NodeTypes><Nodes><Node><NodeExtension><RenderMethodName>Owner</RenderMethodName><RenderMethodParameters>${list}</RenderMethodParameters></NodeExtension></Node></Nodes></NodeGraph>`,
  options: (list) => `<Options>${list}</Options>`,
};

export const SITES = Object.keys(WRAPPERS);

/** A file with one list. The first entry is on line 2, and each has a line of its own. */
export function fileAt(site: string, ...entries: string[]): string {
  return WRAPPERS[site](`${entries.map((text) => `\n${text}`).join("")}\n`);
}

const VECTOR = "<X>1.5</X><Y>-2</Y><Z>0.1</Z><W>9</W>";

/** Every request type and value type: as it is read, then as the file has it. */
const ROWS = [
  ["Model", "MODEL", "LONG", 2, "Model", "Long", "2"],
  ["Clip", "ANIMATION", "LONG", 0, "Animation", "Long", "0"],
  ["On", "SWITCH", "BOOLEAN", true, "Switch", "Boolean", "True"],
  ["Title", "FREE_TEXT", "STRING", " <é> & 🍋", "FreeText", "String", " &lt;é&gt; &amp; 🍋"],
  ["When", "TRIGGER", "LONG_ARRAY", [7, 3], "Trigger", "LongArray", "3,7,3"],
  ["Caption", "GUI_TEXT", "LONG", 3, "GUIText", "Long", "3"],
  ["Speed", "FREE_NUMBER", "DOUBLE", 0.1, "FreeNumber", "Double", "0.100000"],
  ["Offset", "COORDINATE", "VEC4", [1.5, -2, 0.1, 9], "Coordinate", "Vec4", VECTOR],
  ["Pose", "TRANSFORM", "MAT4", Array(16).fill(0), "Transform", "Mat4", ""],
  ["Pace", "MULTI_SELECT", "STRING", "Walk", "MultiSelect", "String", "Walk"],
  ["Pace", "MULTI_SELECT", "STRING", "Walk", "MultiSelect", "String", "Walk"],
  ["Pace", "MULTI_SELECT", "STRING", "Run", "MultiSelect", "String", "Run"],
  ["Lamp", "LIGHT", "LONG", 4, "Light", "Long", "4"],
  ["Noise", "SOUND", "LONG", 5, "Sound", "Long", "5"],
  ["Rig", "CAMERA_RIG", "LONG", 6, "CameraRig", "Long", "6"],
  ["Seed", "FREE_NUMBER", "LONG", 2n ** 63n - 1n, "FreeNumber", "Long", "9223372036854775807"],
  ["Steps", "FREE_NUMBER", "FLOAT_ARRAY", [0.1, 2], "FreeNumber", "FloatArray", "3.000000,0.1,2"],
];

export const EVERY_TYPE = ROWS.map(([description, , valueType, , request, type, text], index) =>
  entry(index, request, description, type, text, valueType === "MAT4" ? "False" : "True"),
);

export const EVERY_TYPE_READ = ROWS.map(([description, requestType, valueType, value], index) => ({
  index,
  requestType,
  description,
  valueType,
  isSet: valueType !== "MAT4",
  value,
}));

export function withoutLines(parameters) {
  return parameters.map(({ line: _line, ...parameter }) => parameter);
}

/** Gives what `action` returns, and the warnings that it hands to its argument. */
export function heard(action) {
  const warnings: string[] = [];
  return [action(({ path, message }) => warnings.push(`${path}: ${message}`)), warnings];
}

/** The problems of the `ReflectError` that `action` must throw. */
export function problems(action): string[] {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(ReflectError);
    return error.problems.map(({ path, message }) => `${path}: ${message}`);
  }
  throw new Error("Nothing was thrown");
}
