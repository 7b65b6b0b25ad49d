import type fc from "fast-check";
import { allTypes, type Schema } from "./description.js";
import { rolled } from "./dice.js";

/** Schemas that `newer` could have grown from, by additions alone. */
export function olderSchemas(newer: Schema): fc.Arbitrary<Schema> {
  return rolled((dice) => {
    const schema = structuredClone(newer);
    const thin = <Item>(items: Item[], least = 1): Item[] => {
      const left = items.filter((item) => Object(item).isDistinct || !dice.oneIn(4));
      return left.length < least ? items.slice(0, least) : left;
    };
    for (const spec of schema.enums) spec.members = thin(spec.members);
    for (const spec of schema.interfaces) spec.properties = thin(spec.properties);
    for (const spec of schema.classes) spec.fields = thin(spec.fields, 0);
    for (const type of allTypes(schema)) {
      if (type.is === "literals") {
        // A member of another primitive type is a retyping, which an older build may refuse.
        const sameType = (member: unknown) => (other: unknown) => typeof other === typeof member;
        const all = type.members;
        type.members = all.filter((m) => m === all.find(sameType(m)) || !dice.oneIn(2));
      }
      if (type.is === "object") type.properties = thin(type.properties);
      if (type.is === "union") {
        const all = type.variants;
        const first = (tag: unknown) => all.find((other) => typeof other.tag === typeof tag);
        type.variants = all.filter((each) => each === first(each.tag) || !dice.oneIn(2));
        for (const variant of type.variants) variant.properties = thin(variant.properties, 0);
      }
    }

    // Subclasses first, so that a base can go once its subclasses have.
    for (const { name } of schema.classes.toReversed()) {
      const users = allTypes(schema).flatMap((type) => ("names" in type ? [type] : []));
      const needed =
        users.some(({ names }) => names[0] === name) ||
        schema.classes.some(({ base }) => base === name);
      if (needed || dice.oneIn(3)) continue;
      schema.classes = schema.classes.filter((spec) => spec.name !== name);
      for (const type of users) type.names = type.names.filter((other) => other !== name);
    }
    return schema;
  });
}
