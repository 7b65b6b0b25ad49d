import { expect, test } from "vitest";
import { classIn, fieldIn, fieldsOf, IMPORTS, modelOf } from "./support.js";

test("flattens inheritance across files", () => {
  const model = modelOf({
    "unit.ts": `${IMPORTS}
      class Thing { @persistent name = ""; @button reset() {} }
      @actor({ retired: "old", requestType: "LIGHT", version: 2 }) export abstract class Unit extends Thing {
        static migrations = { 2() {} };
        /** Health. */ @persistent({ min: 0, max: 10, was: "life" }) hp = 1;
        @persistent mood: "calm" | "angry" | "sad" = "calm";
        @persistent target!: Unit;
        afterLoad() {}
      }`,
    "ghost.ts": `${IMPORTS} import { Unit } from "./unit.js";
      class Floating extends Unit { @persistent height = 1; }
      @component({ retired: ["older"] }) export class Ghost extends Floating {
        @persistent fade = 1;
        @persistent({ max: Infinity, step: 1, was: "health" }) override hp = 5;
        override mood: "sad" | "calm" = "sad";
        declare target: Ghost;
        @button({ label: "Again" }) override reset() {}
      }`,
  });
  expect(fieldsOf(model, "Ghost")).toEqual([
    "name: string",
    "hp: number",
    "mood: 'sad'|'calm'",
    "target: ref Ghost",
    "height: number",
    "fade: number",
  ]);
  expect(fieldIn(model, "Ghost", "hp")).toMatchObject({
    declaredBy: "Unit",
    doc: "Health.",
    initializer: "5",
    was: ["life", "health"],
  });
  expect(fieldIn(model, "Ghost", "hp").options).toEqual({ min: 0, step: 1 });
  expect(fieldIn(model, "Ghost", "target").required).toBe(true);
  expect(classIn(model, "Ghost")).toMatchObject({
    bases: ["Unit"],
    retired: ["old", "older"],
    requestType: "LIGHT",
    version: 1,
    migrations: false,
    afterLoad: true,
    buttons: [{ key: "reset", label: "Again" }],
  });
  expect(classIn(model, "Unit").construct).toBe("abstract");
});

test("keeps a base's brands where a subclass only changes the default", () => {
  const model = modelOf(`
    @component export class A {
      @persistent hp: Int = 1;
      @persistent skins: Asset<"texture">[] = [];
      @persistent mass: Int = 1;
      @persistent peer?: A;
    }
    class B extends A { override hp = 2; }
    @component export class C extends B {
      override hp = 3;
      override skins = ["a.png"];
      override mass: number = 1.5;
      override peer = new A();
    }`);
  expect(fieldsOf(model, "C")).toEqual([
    "hp: int",
    "skins: array<asset texture>",
    "mass: number",
    "peer: ref A",
  ]);
});

test("binds the parameters of generic bases", () => {
  const model = modelOf(`
    interface Key<T> { time: number; value: T }
    @component export abstract class Track<T, M = "q" | "p"> {
      @persistent private keys: Key<T>[] = [];
      @persistent first?: Key<T>;
      @persistent mode!: M;
      @persistent loop = false;
    }
    abstract class Listed<U> extends Track<U[]> {}
    @component export class Fade extends Track<number, "z" | "y"> { @persistent other?: Track<string>; }
    @component export class Steps extends Listed<"b" | "a"> {}`);
  expect(fieldsOf(model, "Track")).toEqual(["loop: boolean"]);
  expect(classIn(model, "Track").objects).toEqual({});
  expect(fieldsOf(model, "Fade")).toEqual([
    "keys: array<{time: number, value: number}>",
    "first: {time: number, value: number} or undefined",
    "mode: 'z'|'y'",
    "loop: boolean",
    "other: ref Track or undefined",
  ]);
  expect(fieldsOf(model, "Steps")).toContain("keys: array<{time: number, value: array<'b'|'a'>}>");
  expect(fieldsOf(model, "Steps")).toContain("mode: 'q'|'p'");
});

test("follows mixins however they are applied", () => {
  const model = modelOf(`
    type Ctor<T = object> = new (...args: any[]) => T;
    function Health<T extends Ctor>(Base: T) { class WithHealth extends Base { @persistent hp = 1; } return WithHealth; }
    const Speed = <T extends Ctor>(Base: T) => class WithSpeed extends Base { @persistent speed = 1; };
    function Named<T extends Ctor>(Base: T): T & Ctor<{ name: string }> {
      class WithName extends Base { @persistent name = ""; }
      return WithName;
    }
    const Both = <T extends Ctor>(Base: T) => Speed(Health(Base));
    const Sized = (size: number) => <T extends Ctor>(Base: T) => class WithSize extends Base { @persistent size = size; };
    const Hunts = <T extends Ctor>(Base: T, prey: Ctor) => class Hunter extends Base { @persistent hunger = 1; };
    @component export class Body { @persistent mass = 1; }
    @component export class Prey { @persistent fear = 1; }
    const Living = Health(Body);
    @component export class Nested extends Speed(Health(Body)) { @persistent own = 1; }
    @component export class Held extends Living {}
    @component export class Annotated extends Named(Body) {}
    @component export class Composed extends Both(Body) {}
    @component export class Curried extends Sized(2)(Living) {}
    @component export class Wolf extends Hunts(Body, Prey) {}
    @component export class Bare extends Health(class {}) {}`);
  const keys = (id: string) =>
    classIn(model, id)
      .fields.map(({ key }) => key)
      .join(" ");
  expect(["Nested", "Held", "Annotated", "Composed", "Curried", "Wolf", "Bare"].map(keys)).toEqual([
    "mass hp speed own",
    "mass hp",
    "mass name",
    "mass hp speed",
    "mass hp size",
    "mass hunger",
    "hp",
  ]);
  expect(classIn(model, "Wolf")).toMatchObject({ bases: ["Body"], construct: "new" });
  expect(fieldIn(model, "Held", "hp").declaredBy).toBe("WithHealth");
});
