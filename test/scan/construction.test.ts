import { expect, test } from "vitest";
import { constructionCode } from "../../generator/emit/construction.js";
import { tsconfig } from "../support/project.js";
import { codesByLine, modelOf } from "./support.js";

const SCENE = "declare class Scene { add(item: object): void }";

/** What each class's binding says of how it is built. */
function settingsOf(model) {
  const said = (type) => Object.values(constructionCode(type, "C")).join(" ");
  const concrete = model.classes.filter(({ construct }) => construct !== "abstract");
  return Object.fromEntries(concrete.map((type) => [type.id, said(type)]));
}

test("passes `create` the arguments that it declares, and knows which method needs a context", () => {
  const needs = "constructor(a: unknown) {}";
  const model = modelOf(`${SCENE}
    @component export class A { ${needs} static create(home: Scene) { return new A(home); } }
    @component export class B { ${needs} static create(home: Scene, data: { a?: 1 }, more = 1) { return new B(data); } }
    @component export class C { ${needs} static create(_: unknown, data: object) { return new C(data); } }
    @component export class D { ${needs} static create(scene?: Scene) { return new D(scene); } }
    @component export class E { ${needs} static create(scene: Scene | undefined, x = 0) { return new E(x); } }
    @component export class F { ${needs} static create(scene: Scene) { return new F(1); } afterLoad(scene: Scene) {} }
    @component export class G { protected afterLoad(scene: Scene) {} }
    @component export class H { afterLoad(scene?: Scene) {} }
    @component({ fields: ["x"] }) export class I { x = 0; static create(scene: Scene) { return new I(); } }`);
  expect(settingsOf(model)).toEqual({
    A: `(context) => C.create(context) "create"`,
    B: `(context, saved) => C.create(context, saved) "create"`,
    C: `(context, saved) => C.create(context, saved)`,
    D: `(context) => C.create(context)`,
    E: `(context) => C.create(context)`,
    F: `(context) => C.create(context) "afterLoad"`,
    G: `() => new C() "afterLoad"`,
    H: `() => new C()`,
    I: `(context) => C.create(context) "create"`,
  });
});

test("a class that needs no context is built as ever, unless its `create` plainly takes one", () => {
  const model = modelOf(`${SCENE}
    @component export class A { static create(hp: number) { return new A(); } }
    @component export class B { static create(init?: Partial<B>) { return new B(); } }
    @component export class C { static create(scene: Scene, x: number) { return new C(); } }
    @component export class D { static create(scene: Scene) { return [new D()]; } }
    @component export class E { constructor(a: object) {} static create(init = {}) { return new E(init); } }
    @component({ construct: true }) export class F { static create(scene: Scene) { return new F(); } }
    @component export class G { static create(scene: Scene) { scene.add({}); return new G(); } }`);
  expect(model.classes.filter((type) => type.sideEffects)).toMatchObject([{ id: "G" }]);
  expect(settingsOf(model)).toEqual({
    ...Object.fromEntries([..."ABCDF"].map((id) => [id, "() => new C()"])),
    E: "() => C.create()",
    G: "(context) => context === undefined ? new C() : C.create(context)",
  });
});

test("an untyped parameter needs a context, unless its name says that it is unused", () => {
  const files = {
    "tsconfig.json": tsconfig({ allowJs: true }),
    "game.js": `/** @component */ export class A { constructor(a) {} static create(level, data) { return new A(level); } }
      /** @component */ export class B { constructor(a) {} static create(_, data) { return new B(data); } }`,
  };
  expect(settingsOf(modelOf(files, { commentMarkers: true }))).toEqual({
    A: `(context, saved) => C.create(context, saved) "create"`,
    B: `(context, saved) => C.create(context, saved)`,
  });
});

test("`construct: false` passes on, until a subclass has a `create` or says otherwise", () => {
  const model = modelOf(`${SCENE}
    @component({ construct: false }) export abstract class Base { constructor(scene?: Scene) {} }
    class Between extends Base {}
    @component export class A extends Between {}
    @component({ construct: true }) export class B extends A {}
    @component export class C extends A { constructor(scene: Scene) { super(); } static create(scene: Scene) { return new C(scene); } }
    @component export class D extends B {}
    @component({ construct: false }) export class E { private constructor() {} static create() { return new E(); } }`);
  expect(settingsOf(model)).toEqual({
    A: "false",
    B: "() => new C()",
    C: `(context) => C.create(context) "create"`,
    D: "() => new C()",
    E: "false",
  });
});

test("refuses a method that a load cannot call, and warns of what it cannot build", () => {
  const source = `${SCENE}
    @component export class A { constructor(a: Scene) {} static create(scene: Scene, x: number) { return new A(scene); } } // RF304
    @component export class B { constructor(a: Scene) {} static create(a: Scene, b: object, c: object) { return new B(a); } } // RF304
    @component export class C { afterLoad(time: number) {} } // RF309
    @component export class D { static create(at: Vec3) { return new D(); } } // RF310
    @component({ construct: "no" }) export class E {} // RF208
    @component({ construct: false }) export class Hero {}
    @struct({ construct: false }) export class Gear {}
    @component export class Level {
      @persistent hero?: Hero;
      @persistent({ inline: true }) owned: Hero[] = []; // RF311
      @persistent gear?: { main: Gear }; // RF311
    }
    @component({ construct: false }) export class Game { @persistent({ inline: true }) hero?: Hero; @persistent gear?: Gear; }`;
  expect(codesByLine(source)).toBe(source);
});
