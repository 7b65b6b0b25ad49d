// The expressions of random steps. Each comes twice: as code over the saved data of its day, and as a
// function over the model. Any value can be read as a number, and any value can be made from one.
import type { Dice } from "../dice.js";
import { fieldsOf, idOf, Instance, typesIn, type Field, type Member, type Type } from "./model.js";
import type { Value } from "./model.js";
import { listSource } from "./source.js";

export interface Formula<From, To> {
  code(argument: string): string;
  apply(argument: From): To;
}

type Reading = Formula<Value, number>;

const text = JSON.stringify;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function reading<Kind>(code: Reading["code"], apply: (value: Kind) => number): Reading {
  return { code, apply: apply as Reading["apply"] };
}

/** Whether only running the game could tell what a default is saved as. */
function isUntold({ type }: Field): boolean {
  return typesIn(type).some(
    (each) =>
      each.is === "value" ||
      ("holder" in each && each.holder.kind === "interface" && each.holder.fields.some(isUntold)),
  );
}

/**
 * Reads one field of an instance, by one of `names`. If it was not saved, it has the default of this
 * day, which the step has to supply where the lock cannot.
 */
export function readField(field: Field, dice: Dice, names = [field.name, ...field.was]): Reading {
  const name = dice.pick(names);
  const inner = read(field.type, dice);
  return reading<Instance>(
    (of) => {
      const code = inner.code(`${of}.${name}`);
      return isUntold(field)
        ? `("${name}" in ${of} ? ${code} : ${inner.apply(field.initial)})`
        : code;
    },
    ({ values }) => inner.apply(values.has(field) ? values.get(field)! : field.initial),
  );
}

function read(type: Type, dice: Dice): Reading {
  if (type.is === "holder") {
    const fields = fieldsOf(type.holder);
    if (fields.length === 0) return { code: () => "1", apply: () => 1 };
    const field = dice.pick(fields);
    return readField(field, dice, type.holder.kind === "interface" ? [field.name] : undefined);
  }
  if ("members" in type) {
    const { members } = type;
    const table = text(Object.fromEntries(members.map(({ name }, at) => [name, at + 1])));
    return reading<Member>(
      (of) => `(${table})[${of}]`,
      (member) => members.indexOf(member) + 1,
    );
  }
  if (!("of" in type)) {
    return type.is === "string"
      ? reading<string>(
          (of) => `${of}.length`,
          ({ length }) => length,
        )
      : reading((of) => `Number(${of})`, Number);
  }
  const inner = read(type.of, dice);
  if (type.is === "map") {
    const key = read(type.key, dice);
    return reading<Map<Member, Value>>(
      (of) => `${of}.reduce((n, [k, v]) => n + ${key.code("k")} * ${inner.code("v")}, 0)`,
      (map) => sum([...map].map(([k, v]) => key.apply(k) * inner.apply(v))),
    );
  }
  return type.is === "list"
    ? reading<Value[]>(
        (of) => `Object.values(${of}).reduce((n, v) => n + ${inner.code("v")}, 0)`,
        (items) => sum(items.map(inner.apply)),
      )
    : reading<Value>(
        (of) => `(${of} === ${type.none} ? 7 : ${inner.code(of)})`,
        (value) => (value === null ? 7 : inner.apply(value)),
      );
}

/** Makes a value of a type. A struct is written by hand, and unless `isWhole` may lack some of its fields. */
export function make(type: Type, dice: Dice, isWhole: boolean): Formula<number, Value> {
  if (type.is === "holder") {
    const { holder } = type;
    const isStruct = holder.kind === "struct";
    const fields = fieldsOf(holder).filter(() => !isStruct || isWhole || !dice.oneIn(4));
    const parts = fields.map((field) => ({ field, ...make(field.type, dice, isWhole) }));
    return {
      code: (n) =>
        `{ ${isStruct ? `$type: ${text(idOf(holder))}, ` : ""}${parts.map(({ field, code }) => `${field.name}: ${code(n)}`).join(", ")} }`,
      apply(n) {
        const instance = new Instance(holder);
        for (const { field, apply } of parts) instance.values.set(field, apply(n));
        return instance;
      },
    };
  }
  if ("members" in type) {
    const { members } = type;
    return {
      code: (n) => `${text(members.map(({ name }) => name))}[Math.round(${n}) % ${members.length}]`,
      apply: (n) => members[n % members.length]!,
    };
  }
  if (type.is === "string") return { code: (n) => `"s" + ${n}`, apply: (n) => `s${n}` };
  if (type.is === "boolean") return { code: (n) => `${n} % 2 === 0`, apply: (n) => n % 2 === 0 };
  if (!("of" in type))
    return { code: (n) => `Math.round(${n} * 3 + 1) % 997`, apply: (n) => (n * 3 + 1) % 997 };
  const inner = make(type.of, dice, isWhole);
  if (type.is === "map") {
    const key = make(type.key, dice, isWhole);
    return {
      code: (n) => `[[${key.code(n)}, ${inner.code(n)}]]`,
      apply: (n) => new Map([[key.apply(n) as Member, inner.apply(n)]]),
    };
  }
  if (type.is === "list") {
    return {
      code: (n) => listSource(type.form, [inner.code(n), inner.code(n)]),
      apply: (n) => [inner.apply(n), inner.apply(n)],
    };
  }
  return {
    code: (n) => `(${n} % 3 === 0 ? ${type.none} : ${inner.code(n)})`,
    apply: (n) => (n % 3 === 0 ? null : inner.apply(n)),
  };
}
