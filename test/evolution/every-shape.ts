import type { Api } from "./commands/support.js";

/** The object in the frozen `every-shape` files, made with a build of `fixtures/every-shape.ts`. */
export function sampler(api: Api, foreign: object): object {
  const make = (type: string, fields: object) => Object.assign(new api[type](), fields);
  const { Team, Vec2, Vec3, Quat } = api;
  const [paint, zone] = [make("Paint", { name: "rust" }), make("Zone", { radius: 4 })];
  const self = make("Sampler", {
    name: "inherited",
    flag: true,
    text: "plain",
    texts: ["", "café", "雪 🎲", "\ud800", '"\\\n\0', "long ".repeat(30)],
    number: 0.1,
    numbers: [NaN, Infinity, -Infinity, -0, 1e21, 5e-324],
    ints: [0, 63, 64, -64, 8192, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER],
    single: Math.fround(0.1),
    big: -(2n ** 70n),
    date: new Date("2030-01-31T12:00:00.250Z"),
    texture: "walls/brick.png",
    team: Team.Blue,
    mood: api.Mood.Angry,
    literals: [true, "on", 2],
    present: 3,
    absent: undefined,
    nothing: null,
    either: [1, null, undefined],
    given: "given",
    $note: "escaped",
    grid: [[1, 2], [], [3]],
    tuples: [
      ["short", 1],
      ["full", 2, true],
    ],
    set: new Set([Team.Blue, Team.Red]),
    map: new Map([[Team.Blue, make("Bullet", { power: 2 })]]),
    record: { plain: 1, $ref: 2, "": 3 },
    int8: Int8Array.of(-128, 127),
    uint8: Uint8Array.of(0, 255),
    clamped: Uint8ClampedArray.of(1, 254),
    int16: Int16Array.of(-32768, 258),
    uint16: Uint16Array.of(65535, 258),
    int32: Int32Array.of(-(2 ** 31), 66051),
    uint32: Uint32Array.of(2 ** 32 - 1, 66051),
    float32: Float32Array.of(0.1, NaN),
    float64: Float64Array.of(0.1, -0),
    bigInt64: BigInt64Array.of(-(2n ** 63n), 1n),
    bigUint64: BigUint64Array.of(2n ** 64n - 1n, 1n),
    point: { x: 1, y: 2 },
    tree: { name: "trunk", weight: 2, children: [{ name: "twig", children: [] }] },
    areas: [
      { kind: "box", size: new Vec2(3, 4) },
      { kind: "circle", radius: 5 },
    ],
    bullet: make("Tracer", { power: 3, glow: true }),
    rack: [make("Laser", { seconds: 2 }), make("Bullet", { power: 4 })],
    paints: [paint, make("Paint", { name: "moss" }), paint],
    foreign,
    zone,
    trigger: new api.TriggerRef(zone, "exit"),
    vec2: new Vec2(1, 2),
    vec3: new Vec3(1, 2, 3),
    vec4: new api.Vec4(1, 2, 3, 4),
    quat: new Quat(0, 0.6, 0, 0.8),
    color: new api.Color(0.25, 0.5, 0.75, 0.125),
    transform: new api.Transform(new Vec3(4, 5, 6), new Quat(1, 0, 0, 0), new Vec3(7, 8, 9)),
    curve: new api.Curve([
      { time: 0, value: 1, outSlope: 2 },
      { time: 1, value: 3 },
    ]),
    price: new api.Money(250, "CHF"),
  });
  return Object.assign(self, { self });
}
