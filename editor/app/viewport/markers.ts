// Markers for the entities that have nothing to see or to click.
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Points,
  ShaderMaterial,
  Vector3,
  type Camera,
  type Object3D,
  type Vector2,
} from "three";
import { Model, Sprite, type Entity } from "../../../world/index.js";
import { colorOf } from "./outlines.js";

/** A marker's half width in CSS pixels, at any distance. */
const RADIUS = 6;
/** A marker is drawn this many metres nearer than its entity, so that the floor under it hides none of it. */
const LIFT = 0.35;
const PLAIN = new Color(0xb7c0d4);
const SELECTED = new Color(0xffa94d);

const vertexShader = `
  uniform float size;
  varying vec3 tint;
  void main() {
    vec3 place = (modelViewMatrix * vec4(position, 1.0)).xyz;
    place *= max(0.5, 1.0 - ${LIFT} / length(place));
    gl_Position = projectionMatrix * vec4(place, 1.0);
    gl_PointSize = size;
    tint = color;
  }`;

const fragmentShader = `
  varying vec3 tint;
  void main() {
    vec2 offset = abs(2.0 * gl_PointCoord - 1.0);
    float reach = offset.x + offset.y;
    if (reach > 1.0) discard;
    gl_FragColor = vec4(reach > 0.75 ? vec3(0.01) : tint, 1.0);
    #include <colorspace_fragment>
  }`;

function hasShape({ components }: Entity): boolean {
  return components.some(
    (part) => ((part instanceof Model && part.asset) || part instanceof Sprite) && part.visible,
  );
}

export function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

/** All markers are the points of one object, so that thousands of them are one draw call. */
export class Markers {
  readonly points: Points<BufferGeometry, ShaderMaterial> = new Points(
    new BufferGeometry(),
    new ShaderMaterial({ vertexShader, fragmentShader, vertexColors: true }),
  );
  readonly #marked = new Map<Entity, { object: Object3D; color: Color }>();
  /** The entity of each point. */
  #shown: Entity[] = [];

  constructor() {
    this.points.frustumCulled = false;
    this.points.material.uniforms = { size: { value: 0 } };
  }

  set pixelRatio(ratio: number) {
    this.points.material.uniforms.size!.value = 2 * RADIUS * ratio;
  }

  clear(): void {
    this.#marked.clear();
  }

  /** Gives an entity a marker, or takes it away. Call `place` after the last. */
  mark(entity: Entity, object: Object3D, isSelected: boolean): void {
    if (hasShape(entity)) this.#marked.delete(entity);
    else
      this.#marked.set(entity, {
        object,
        color: isSelected ? SELECTED : (colorOf(entity) ?? PLAIN),
      });
  }

  /** Puts every marker where its entity now is. */
  place(): void {
    const positions = new Float32BufferAttribute(3 * this.#marked.size, 3);
    const colors = positions.clone();
    const point = new Vector3();
    this.#shown = [];
    for (const [entity, { object, color }] of this.#marked) {
      if (!isShown(object)) continue;
      const { x, y, z } = object.getWorldPosition(point);
      positions.setXYZ(this.#shown.length, x, y, z);
      colors.setXYZ(this.#shown.length, color.r, color.g, color.b);
      this.#shown.push(entity);
    }
    const { geometry } = this.points;
    geometry.dispose();
    geometry.setAttribute("position", positions).setAttribute("color", colors);
    geometry.setDrawRange(0, this.#shown.length);
  }

  /**
   * The entities whose markers are under the pointer, the closest to it first, and no farther from
   * the camera than `reach`. `pointer` runs from -1 to 1 over a view of `size` CSS pixels.
   */
  under(pointer: Vector2, size: Vector2, camera: Camera, reach: number): Entity[] {
    const positions = this.points.geometry.attributes.position!;
    const point = new Vector3();
    const hits = this.#shown.flatMap((entity, index) => {
      const distance = point.fromBufferAttribute(positions, index).distanceTo(camera.position);
      const { x, y, z } = point.project(camera);
      const miss = Math.hypot((x - pointer.x) * size.x, (y - pointer.y) * size.y) / 2;
      return miss <= RADIUS && Math.abs(z) < 1 && distance - LIFT <= reach ? { entity, miss } : [];
    });
    return hits.sort((a, b) => a.miss - b.miss).map(({ entity }) => entity);
  }

  dispose(): void {
    this.points.geometry.dispose();
    this.points.material.dispose();
  }
}
