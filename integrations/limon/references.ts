import type { XmlElement } from "@rgrove/parse-xml";
import type { Fault } from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { problemOf, type LimonList, type LimonParameter, type Warn } from "./model.js";
import { childOf, select, textOf } from "./xml.js";

type Targets = Partial<Record<string, { noun: string; ids: Set<unknown> }>>;

export function idOf(element: XmlElement): number | undefined {
  const id = Number.parseInt(textOf(childOf(element, "ID")), 10);
  return Number.isNaN(id) ? undefined : id;
}

/** What each kind of reference may name in a map. */
function targetsOf(root: XmlElement): Targets {
  const of = (noun: string, elements: XmlElement[]): Targets[string] => ({
    noun,
    ids: new Set(elements.map(idOf)),
  });
  const models = select(root, "Objects/**/Object").concat(select(root, "ObjectGroups/**/Object"));
  const texts = select(root, "GUILayers/GUILayer/GUIElement").filter(
    (element) => textOf(childOf(element, "Type")) === "GUIText",
  );
  const animations = select(root, "LoadedAnimations/LoadedAnimation");
  return {
    MODEL: of("model", models),
    LIGHT: of("light", select(root, "Lights/Light")),
    SOUND: of("sound", select(root, "Sounds/Sound")),
    GUI_TEXT: of("GUI text", texts),
    TRIGGER: of("trigger", select(root, "Triggers/Trigger")),
    CAMERA_RIG: of("camera rig", select(root, "CameraRigs/CameraRig")),
    ANIMATION: { noun: "loaded animation", ids: new Set(animations.keys()) },
  };
}

function warningFor(parameter: LimonParameter, targets: Targets): Fault | undefined {
  const { requestType, valueType, isSet, value } = parameter;
  const target = targets[requestType];
  if (!isSet || !target) return undefined;
  const wanted = requestType === "TRIGGER" ? "LONG_ARRAY" : "LONG";
  if (valueType !== wanted) return limonFaults.wrongReferenceType(requestType, wanted, valueType);
  const [id, event] = Array.isArray(value) ? value : [value];
  if (id === undefined) return limonFaults.triggerWithoutId;
  if (!target.ids.has(id)) {
    return limonFaults.staleMapReference(requestType, target.noun, id);
  }
  if (requestType === "TRIGGER" && event !== 1 && event !== 2 && event !== 3) {
    return limonFaults.triggerWithoutEvent(id);
  }
  return undefined;
}

/** Limon checks references only while its editor shows them, so a game gets stale ones as they are. */
export function checkReferences(root: XmlElement, lists: readonly LimonList[], warn: Warn): void {
  const targets = targetsOf(root);
  for (const list of lists) {
    for (const parameter of list.parameters) {
      const warning = warningFor(parameter, targets);
      if (warning) warn(problemOf(list, parameter, warning));
    }
  }
}
