import { getParameters, TriggerRef } from "reflectory";
import type { EditorContext, EditorWindow } from "reflectory/editor";
import { ActionSlot, entityOf, type Entity } from "reflectory/world";
import { registry } from "../../generated/index.js";

/** The other entities that an action's parameters lead to. */
function targetsOf(action: object): Entity[] {
  return getParameters(registry, action).flatMap(({ value }) => {
    const part = value instanceof TriggerRef ? value.volume : value;
    return (typeof part === "object" && part && entityOf(part)) || [];
  });
}

function link(editor: EditorContext, entity: Entity): HTMLElement {
  const button = Object.assign(document.createElement("button"), { textContent: entity.name });
  button.onclick = () => editor.select([entity]);
  return button;
}

function rowOf(editor: EditorContext, entity: Entity, when: string, slot: ActionSlot): Node[] {
  const targets = slot.action ? targetsOf(slot.action) : [];
  if (targets.length === 0) return [];
  const checkbox = Object.assign(document.createElement("input"), { type: "checkbox" });
  checkbox.checked = slot.enabled;
  checkbox.onchange = () => editor.set([slot], "enabled", checkbox.checked);
  const label = document.createElement("label");
  label.append(checkbox, `${when} →`);
  const links = document.createElement("span");
  links.append(...targets.flatMap((target) => [link(editor, target), " "]));
  return [link(editor, entity), label, links];
}

/** Shows what opens what: each action that refers to an entity, with its switch. */
export const wiringWindow: EditorWindow = {
  title: "Wiring",
  mount(element, editor) {
    element.style.cssText = "display:inline-grid;grid-template-columns:repeat(3,auto);gap:4px 12px";
    const rowsOf = (entity: Entity, component: object): Node[] =>
      getParameters(registry, component).flatMap(({ description, value }) => {
        const slots = Array.isArray(value) ? value.filter((v) => v instanceof ActionSlot) : [];
        return slots.flatMap((slot) => rowOf(editor, entity, description, slot));
      });
    return {
      update() {
        const rows = editor.entities.flatMap((entity) =>
          entity.components.flatMap((component) => rowsOf(entity, component)),
        );
        element.replaceChildren(...(rows.length > 0 ? rows : ["Nothing here is wired."]));
      },
    };
  },
};
