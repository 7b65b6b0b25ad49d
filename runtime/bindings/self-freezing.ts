// Only the bindings of a class whose constructor or `create` may freeze its object import this.
import { abortFastPath } from "../error.js";
import { quote } from "../data/describe.js";
import { defineFaults } from "../problems/fault.js";
import { Writer } from "../save/writer.js";
import type { ClassBinding } from "./binding.js";

const faults = /* @__PURE__ */ defineFaults({
  builtFrozen: (id: string) =>
    `A ${quote(id)} is frozen as it is built, so no load could assign this. Freeze it in afterLoad instead`,
});

/** Makes a save refuse the objects of a class that no load could fill. */
export function refusingFrozen(binding: ClassBinding): ClassBinding {
  const { id, toData, fields, sideEffects } = binding;
  const field = fields.find(({ accessor }) => !accessor)!;
  let isBuiltFrozen: boolean | undefined;
  binding.toData = (self, w) => {
    // A class with side effects cannot be built to find out.
    const isRefused =
      Object.isFrozen(self) &&
      (isBuiltFrozen ??= sideEffects || Object.isFrozen(binding.create!()));
    if (!isRefused) return toData(self, w);
    if (!(w instanceof Writer)) abortFastPath();
    return { ...toData(self, w), [field.name]: w.invalid(faults.builtFrozen(id)) };
  };
  return binding;
}
