import type { CvarModel } from "../model/model.js";
import { callbackCode } from "./descriptor.js";
import type { Scope } from "./scope.js";
import { Shared } from "./shared.js";
import { call, constants, literal, options, type Properties } from "./syntax.js";

function typeOf({ shape, key }: CvarModel, shared: Shared): string {
  if (shape.shape === "choice") return shared.choice(shape, key);
  const type = shape.shape === "scalar" ? shape.type : "string";
  return literal(type === "number" || type === "float32" ? "float" : type);
}

function detailsOf(cvar: CvarModel, owner: string): string | undefined {
  const details: Properties = constants({ ...cvar.options, was: cvar.was, help: cvar.doc });
  for (const [option, callback] of Object.entries(cvar.callbacks)) {
    details[option] = `() => ${callbackCode(owner, callback, cvar)}`;
  }
  return options(details);
}

export function cvarsView(models: CvarModel[], scope: Scope): object {
  scope.declare("cvars");
  scope.codegen("CvarField");
  const declare = scope.codegen("cvarField");
  const shared = new Shared(scope, {});
  const cvars = models.map((cvar) => {
    const owner = scope.importSource(cvar.export, cvar.owner);
    const [name, key] = [literal(cvar.name), literal(cvar.key)];
    return call(declare, name, owner, key, typeOf(cvar, shared), detailsOf(cvar, owner));
  });
  return { choices: shared.choices, cvars };
}
