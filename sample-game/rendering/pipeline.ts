import { Color, persistent, postProcess, renderMethod } from "reflectory";
import { overlayOf, type Graphics, type Shader } from "reflectory/three";
import type { RenderStage, World } from "reflectory/world";
import { NeutralToneMapping, NoToneMapping } from "three";
import { Room } from "../rules/room.js";
import { Settings } from "../settings.js";
import { TiledFloor } from "./tiled-floor.js";

/** Draws the scene, with each room's background tiles on its floor. */
@renderMethod
export class RoomsPass implements RenderStage<Graphics> {
  @persistent({ min: 0, softMax: 3 }) exposure = 1;
  /** The cvar r_shadows can only turn them off. */
  @persistent shadows = true;

  readonly #floors = new Map<Room, TiledFloor>();

  initRender({ renderer }: Graphics): void {
    renderer.toneMapping = NeutralToneMapping;
  }

  renderFrame(graphics: Graphics, world: World): void {
    const rooms = world.all(Room);
    const overlay = overlayOf(world);
    this.#dropFloors((room) => !rooms.includes(room));
    for (const room of rooms) {
      if (overlay && !this.#floors.has(room)) this.#floors.set(room, new TiledFloor(room, overlay));
      this.#floors.get(room)?.layIn(graphics.scene);
    }
    graphics.renderer.toneMappingExposure = this.exposure;
    if (!this.shadows || !Settings.shadows) {
      // The host reads each light anew for the next frame, so this lasts for one.
      graphics.scene.traverse((object) => (object.castShadow = false));
    }
    graphics.drawScene();
  }

  cleanupRender({ renderer }: Graphics): void {
    renderer.toneMapping = NoToneMapping;
    this.#dropFloors(() => true);
  }

  #dropFloors(isGone: (room: Room) => boolean): void {
    for (const [room, floor] of this.#floors) {
      if (isGone(room) && this.#floors.delete(room)) floor.dispose();
    }
  }
}

/** Lets dusk gather at the edges of the picture. */
@postProcess
export class Vignette implements Shader {
  @persistent({ min: 0, max: 1, step: 0.05 }) strength = 0.6;
  @persistent tint = new Color(0.4, 0.3, 0.6);

  readonly fragmentShader = `
    void main() {
      float edge = strength * smoothstep(0.3, 0.8, distance(vUv, vec2(0.5)));
      gl_FragColor = vec4(texture2D(frame, vUv).rgb * mix(vec3(1.0), tint.rgb, edge), 1.0);
    }`;
}
