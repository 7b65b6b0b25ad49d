// Wireframes for components that have no shape of their own: volumes, lights, cameras and sounds.
import {
  BoxGeometry,
  BufferGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Vector3,
  type Color,
  type Object3D,
} from "three";
import { CameraRig, Light, Sound, TriggerVolume, type Entity } from "../../../world/index.js";

/** The layer of all that only the editor shows. A pipeline's camera does not see it. */
export const HELPERS = 1;

type Point = [number, number, number];

function segments(points: Point[]): BufferGeometry {
  return new BufferGeometry().setFromPoints(points.map((point) => new Vector3(...point)));
}

function ring(steps: number, at: (cos: number, sin: number) => Point): Point[] {
  return Array.from({ length: 2 * steps }, (_, index) => {
    const angle = (Math.ceil(index / 2) / steps) * 2 * Math.PI;
    return at(Math.cos(angle), Math.sin(angle));
  });
}

const CORNERS = ring(4, (c, s) => [c - s, c + s, -1]);
const SPOKES = ring(4, (c, s) => [c, s, -1]);
const BOX = new EdgesGeometry(new BoxGeometry());
const SPHERE = segments([
  ...ring(40, (c, s) => [c, s, 0]),
  ...ring(40, (c, s) => [c, 0, s]),
  ...ring(40, (c, s) => [0, c, s]),
]);
const CONE = segments([
  ...ring(32, (c, s) => [c, s, -1]),
  ...SPOKES.flatMap((point): Point[] => [[0, 0, 0], point]),
]);
const RAYS = segments([
  ...ring(24, (c, s) => [c, s, 0]),
  ...SPOKES.flatMap(([x, y]): Point[] => [
    [x, y, 0],
    [x, y, -1],
  ]),
]);
const FRUSTUM = segments([...CORNERS, ...CORNERS.flatMap((p): Point[] => [[0, 0, 0], p])]);

function materials(color: number): Record<"faint" | "strong", LineBasicMaterial> {
  return {
    faint: new LineBasicMaterial({ color, transparent: true, opacity: 0.55 }),
    strong: new LineBasicMaterial({ color, depthTest: false, transparent: true }),
  };
}

const MATERIALS = {
  volume: materials(0x5fe0a0),
  light: materials(0xffd866),
  camera: materials(0xdfe6f5),
  sound: materials(0x7cc4ff),
};

type Shape = [materials: keyof typeof MATERIALS, geometry: BufferGeometry, scale: Point];

function lightShape({ type, range, angle }: Light, isSelected: boolean): Shape {
  if (type === "directional") return ["light", RAYS, [0.25, 0.25, 1.2]];
  const reach = (isSelected && type !== "ambient" && range) || (type === "spot" ? 1.2 : 0.25);
  if (type !== "spot") return ["light", SPHERE, [reach, reach, reach]];
  const radians = MathUtils.degToRad(angle);
  const radius = reach * Math.sin(radians);
  return ["light", CONE, [radius, radius, reach * Math.cos(radians)]];
}

/** The range of a light or a sound is shown only while it is selected. */
function shapeOf(part: object, isSelected: boolean): Shape | undefined {
  if (part instanceof Light) return lightShape(part, isSelected);
  if (part instanceof TriggerVolume) {
    const { shape, size, radius } = part;
    if (shape === "sphere") return ["volume", SPHERE, [radius, radius, radius]];
    return ["volume", BOX, [size.x, size.y, size.z]];
  }
  if (part instanceof CameraRig) {
    const half = Math.tan(MathUtils.degToRad(Math.min(part.projection.fieldOfView, 140)) / 2);
    const depth = isSelected ? 2.5 : 0.8;
    return ["camera", FRUSTUM, [(half * depth * 16) / 9, half * depth, depth]];
  }
  if (!(part instanceof Sound)) return undefined;
  const reach = isSelected && part.positional ? part.referenceDistance : 0.2;
  return ["sound", SPHERE, [reach, reach, reach]];
}

/** The colour of an entity's first outline, if it has one. */
export function colorOf({ components }: Entity): Color | undefined {
  const shape = components.map((part) => shapeOf(part, false)).find((each) => !!each);
  return shape && MATERIALS[shape[0]].strong.color;
}

const groups = new WeakMap<Object3D, Group>();

/** Replaces the outlines under an entity's object. */
export function outline(entity: Entity, object: Object3D, isSelected: boolean): void {
  groups.get(object)?.removeFromParent();
  const shapes = entity.components.map((part) => shapeOf(part, isSelected)).filter((s) => !!s);
  if (shapes.length === 0) return;
  const group = new Group();
  for (const [name, geometry, scale] of shapes) {
    const lines = new LineSegments(geometry, MATERIALS[name][isSelected ? "strong" : "faint"]);
    lines.scale.set(...scale);
    lines.layers.set(HELPERS);
    group.add(lines);
  }
  groups.set(object, group);
  object.add(group);
}
