import type { ClassBinding } from "../bindings/binding.js";
import type { DataObject } from "../data/data.js";

/** Deletes the `editorOnly` fields from the data of a class, and for a save game the `constant` ones too. */
export function leaveOut({ fields }: ClassBinding, data: DataObject, isSave?: boolean): void {
  for (const { name, descriptor } of fields) {
    if (descriptor.editorOnly || (isSave && descriptor.constant)) delete data[name];
  }
}
