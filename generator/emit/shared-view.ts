import type { ObjectModel } from "../model/model.js";
import type { ChoiceShape, UnionShape } from "../model/shape.js";
import { statedCode } from "./descriptor.js";
import { isReordered, propertyView, serializerView } from "./field-view.js";
import type { Scope } from "./scope.js";
import { shapeCode } from "./shape.js";
import { tooltipOf, type SharedFile } from "./shared-files.js";
import { placeOf } from "./shared-types.js";
import { choiceCode, Shared } from "./shared.js";
import { call, entries, literal, options, propertyName } from "./syntax.js";

function objectView(name: string, model: ObjectModel, file: SharedFile, shared: Shared): object {
  const table = shared.scope.declare(`${name}Fields`);
  const reordered = isReordered(model.properties);
  const fields = model.properties.map((property, index) => {
    const source = tooltipOf(property, model);
    const isShared = property.doc && file.tooltips.includes(placeOf(source, "tooltip").key);
    const tooltip = isShared ? shared.named(source, "tooltip") : undefined;
    return propertyView(property, reordered && index, { name, table, tooltip }, shared);
  });
  for (const used of ["describe", "defineObject", "Codec"] as const) shared.scope.codegen(used);
  return { name, table, ...serializerView([], fields) };
}

function unionCode(name: string, { tag, variants }: UnionShape, shared: Shared): string {
  const tags = variants.map(
    (variant) => shared.models[variant]!.properties.find(({ key }) => key === tag)!.shape,
  ) as ChoiceShape[];
  const members = tags.flatMap((choice) => choice.members);
  const savedBy = tags.some((choice) => choice.savedBy === "name") ? "name" : "value";
  const choice = shared.choice({ shape: "choice", savedBy, members }, `${name} ${tag}`);
  const codecs = variants.flatMap((variant, index) =>
    tags[index]!.members.map((member) => [member.name, shared.object(variant)] as const),
  );
  return call(shared.scope.codegen("defineUnion"), literal(tag), choice, entries(codecs));
}

export function sharedView(file: SharedFile, scope: Scope): object {
  for (const { name } of file.types) scope.declare(name);
  const shared = new Shared(scope, file.objects);
  const view: Record<"named" | "objects" | "unions" | "oneOfs" | "hints" | "tooltips", object[]> = {
    named: [],
    objects: [],
    unions: [],
    oneOfs: [],
    hints: [],
    tooltips: [],
  };
  for (const { name, key, content } of file.types) {
    if ("choice" in content) {
      scope.codegen("Choice");
      view.named.push({ name, value: choiceCode(content.choice, scope) });
    } else if ("object" in content) {
      view.objects.push(objectView(name, content.object, file, shared));
    } else if ("union" in content) {
      scope.codegen("Union");
      const code = unionCode(name, content.union, shared);
      const isLazy = file.lazy.includes(key);
      view.unions.push({
        name,
        value: isLazy ? call(scope.codegen("lazyUnion"), `() => ${code}`) : code,
      });
    } else if ("oneOf" in content) {
      scope.codegen("OneOf");
      const members = content.oneOf.map((each) =>
        shapeCode(each, { shared, hint: `${name} choice` }),
      );
      const value = call(scope.codegen("defineOneOf"), `() => [${members.join(", ")}]`);
      view.oneOfs.push({ name, value });
    } else if ("hints" in content) {
      scope.codegen("Hints");
      const fields = content.hints.map(([field, stated]) => ({
        key: propertyName(field),
        value: options(statedCode(stated, true)) ?? "{}",
      }));
      view.hints.push({ name, fields });
    } else view.tooltips.push({ name, value: literal(content.tooltip) });
  }
  return { ...view, choices: shared.choices };
}
