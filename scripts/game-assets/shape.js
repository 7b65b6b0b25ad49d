// A low-poly mesh, put together from coloured solids. It has no normals, so it is shaded flat.
import * as THREE from "three";
import { seeded } from "./palette.js";

export class Shape {
  positions = [];
  colors = [];
  indices = [];
  random = seeded(7);

  box(color, size, at, options) {
    return this.add(new THREE.BoxGeometry(...size), color, at, options);
  }

  /** A cylinder or a cone, with `at` as its middle. */
  round(color, [top, bottom, height, sides = 8], at, options) {
    return this.add(new THREE.CylinderGeometry(top, bottom, height, sides), color, at, options);
  }

  ball(color, radius, at, options) {
    return this.add(new THREE.IcosahedronGeometry(radius, options?.detail), color, at, options);
  }

  ring(color, [radius, thickness, sides = 8], at, options) {
    return this.add(new THREE.TorusGeometry(radius, thickness, 4, sides), color, at, options);
  }

  /** `vary` is how much lighter or darker than `color` this solid may come out. */
  add(geometry, color, at = [0, 0, 0], { turn = [0, 0, 0], scale = [1, 1, 1], vary = 0 } = {}) {
    const matrix = new THREE.Matrix4().compose(
      new THREE.Vector3(...at),
      new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn)),
      new THREE.Vector3(...scale),
    );
    const tint = new THREE.Color(color).multiplyScalar(1 + this.jitter(vary));
    const points = geometry.applyMatrix4(matrix).getAttribute("position");
    const known = new Map();
    for (const corner of geometry.index?.array ?? Array(points.count).keys()) {
      const exact = new THREE.Vector3().fromBufferAttribute(points, corner).toArray();
      const point = exact.map((value) => Math.round(value * 1024) / 1024 + 0);
      if (!known.has(String(point))) {
        known.set(String(point), this.positions.length / 3);
        this.positions.push(...point);
        this.colors.push(...tint.toArray().map((value) => Math.min(1, value)), 1);
      }
      this.indices.push(known.get(String(point)));
    }
    return this;
  }

  jitter(amount) {
    return (this.random() * 2 - 1) * amount;
  }
}
