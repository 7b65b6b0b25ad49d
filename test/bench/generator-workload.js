// A game whose classes differ as real ones do. Each class is drawn from a seed, so every run has the same.

const WORDS = (
  "aim alert ammo angle armor attack aura blast boost bounce burst charge chase cooldown cost " +
  "cover damage dash decay delay density depth door drag drop energy fade falloff fire flank " +
  "fog force friction fuel gate glow gravity grip guard heal health heat height idle impact " +
  "jump lane level light loot mana mass noise orbit patrol penetration phase pitch pulse radius " +
  "range rate recoil regeneration reload reward route shield sight size smoke sound spawn speed " +
  "spread stamina stealth stun target threshold timer torque trail trigger turn volume wave wind"
).split(" ");
const FILLERS = "the a of its when before after each while in to for how much it's".split(" ");
const UNITS = ["m", "m/s", "s", "ms", "kg", "deg", "%"];

const ENUMS = {
  Team: ["Red", "Green", "Blue"],
  Element: ["Fire", "Water", "Earth", "Air", "Lightning", "Poison"],
  Rarity: ["Common", "Uncommon", "Rare", "Legendary"],
  Stance: ["Passive", "Aggressive"],
};

const SHARED = `${Object.entries(ENUMS)
  .map(([name, members]) => `export enum ${name} {\n  ${members.join(",\n  ")},\n}\n`)
  .join("\n")}
export type Effect =
  | { kind: "damage"; amount: number; piercing: boolean }
  | { kind: "heal"; amount: number }
  | { kind: "say"; text: string; seconds: number }
  | { kind: "vanish" };
`;

/** Draws numbers, items and words from a seed. */
function dice(seed) {
  let draws = 0;
  const below = (limit) => {
    let bits = Math.imul(seed + 1, 0x9e3779b1) + Math.imul(++draws, 0x7feb352d);
    for (const shift of [16, 13]) bits = Math.imul(bits ^ (bits >>> shift), 0x85ebca6b);
    return ((bits ^ (bits >>> 16)) >>> 0) % limit;
  };
  const between = (least, most) => least + below(most - least + 1);
  const pick = (items) => items[below(items.length)];
  const some = (least, most, make) => Array.from({ length: between(least, most) }, make);
  const words = (least, most) => some(least, most, () => pick(below(3) ? WORDS : FILLERS));
  return {
    between,
    pick,
    some,
    chance: (percent) => below(100) < percent,
    name: (least, most) => some(least, most, () => capital(pick(WORDS))).join(""),
    text: (least, most) => capital(words(least, most).join(" ")),
  };
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const small = (text) => text[0].toLowerCase() + text.slice(1);

/** Of each twenty classes, the first is a base and the next two are structs. */
const roleOf = (index) => ["base", "struct", "struct"][index % 20] ?? "component";

export function className(index) {
  return `${dice(-index - 2).name(1, 3)}${index}`;
}

export function classFile(index) {
  return `src/part${Math.floor(index / 100)}/${small(className(index))}.ts`;
}

/** What follows a field's name, and the options that suit its type. */
function drawType(die, use, isStruct) {
  const { between, pick, some, chance, name, text } = die;
  const limits = (value) => [
    chance(60) && "min: 0",
    chance(40) && `max: ${Math.ceil(value) + between(1, 500)}`,
    chance(25) && `unit: "${pick(UNITS)}"`,
  ];
  const number = (value = between(0, 4000) / pick([1, 4, 10, 100])) => [
    ` = ${value}`,
    limits(value),
  ];
  const integer = (value = between(0, 300)) => [
    `: ${use.own("type Int")} = ${value}`,
    limits(value),
  ];
  const boolean = () => [` = ${chance(50)}`];
  const string = () => [` = ${JSON.stringify(chance(30) ? "" : text(1, 4))}`];
  const member = (type = pick(Object.keys(ENUMS))) => [
    ` = ${use.shared(type)}.${pick(ENUMS[type])}`,
  ];
  const choice = (all = [...new Set(some(2, 5, () => `"${small(name(1, 2))}"`))]) => [
    `: ${all.join(" | ")} = ${all[0]}`,
  ];
  const vector = () => [` = new ${use.own("Vec3")}(${some(3, 3, () => between(0, 9)).join(", ")})`];
  const list = () => [`: ${pick(["number", "string"])}[] = []`];
  const plain = [number, number, number, number, integer, integer, boolean, boolean, string];
  plain.push(string, member, member, choice, vector, list);
  const nested = [
    () => [` = new Map<string, ${pick(["number", "boolean", "string"])}>()`],
    () => [` = new ${use.class("struct")}()`],
    () => [`: ${use.class("struct")}[] = []`],
    () => [`: ${use.class("component", "type ")} | null = null`],
    () => [`: ${use.shared("type Effect")}${chance(50) ? "[] = []" : ' = { kind: "vanish" }'}`],
  ];
  return pick(isStruct ? plain : [...plain, ...nested])();
}

/** A class of 4 to 16 fields, among `count` classes. `extra` is one more field's name. */
export function classSource(index, count, extra) {
  const die = dice(index);
  const { between, chance, some, name, text } = die;
  const role = roleOf(index);
  const imports = new Map();
  const take = (from, imported) => {
    imports.set(from, (imports.get(from) ?? new Set()).add(imported));
    return imported.replace("type ", "");
  };
  const use = {
    own: (imported) => take("reflectory", imported),
    shared: (imported) => take("../shared.js", imported),
    class(wanted, keyword = "") {
      let other = between(0, count - 1);
      while (roleOf(other) !== wanted) other = (other + 1) % count;
      if (other === index) return className(index);
      return take(classFile(other).replace(/^src(.*)ts$/, "..$1js"), keyword + className(other));
    },
  };
  const marker = use.own(role === "struct" ? "struct" : "component");
  const base = role === "component" && chance(20) ? ` extends ${use.class("base")}` : "";

  // A prefix keeps the names of a base's fields apart from those of its subclasses.
  const names = new Set();
  for (const size = between(4, 16); names.size < size;) {
    names.add(role === "base" ? `base${name(1, 2)}` : small(name(1, 3)));
  }
  const numbers = [];
  const members = [...names].map((field) => {
    const [rest, suited = []] = drawType(die, use, role === "struct");
    if (/^ = \d/.test(rest)) numbers.push(field);
    const options = [...suited, chance(10) && `label: ${JSON.stringify(text(1, 3))}`].filter(
      Boolean,
    );
    const comment = chance(70) ? `  /** ${text(2, 14)}. */\n` : "";
    const call = options.length > 0 ? `({ ${options.join(", ")} })` : "";
    return `${comment}  @${use.own("persistent")}${call} ${field}${rest};\n`;
  });
  if (extra) members.push(`  @persistent ${extra} = 0;\n`);
  const methods = some(0, Math.min(numbers.length, 2), (_, at) => {
    const field = `this.${numbers[at]}`;
    return `
  update${capital(numbers[at])}(seconds: number): boolean {
    ${field} = Math.max(0, ${field} - seconds * ${between(1, 60)});
    return ${field} > ${between(0, 20)};
  }
`;
  });

  const head = [...imports].map(
    ([from, all]) => `import { ${[...all].join(", ")} } from "${from}";`,
  );
  return `${head.join("\n")}

${chance(80) ? `/** ${text(3, 12)}. */\n` : ""}@${marker}
export class ${className(index)}${base} {
${members.join("")}${methods.join("")}}
`;
}

/** Whether no class extends this one or holds it, so that an edit of it changes only its own files. */
export function isLeaf(index) {
  return roleOf(index) === "component";
}

export function gameFiles(count) {
  const files = { "src/shared.ts": SHARED };
  for (let index = 0; index < count; index++) files[classFile(index)] = classSource(index, count);
  return files;
}
