import type { Overlay } from "reflectory/three";
import { entityOf } from "reflectory/world";
import {
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Texture,
  type BufferGeometry,
  type Scene,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { RoomDefinition } from "../definitions/room.js";
import type { Room } from "../rules/room.js";

/** The share of a cell that is left out on each side, so that its neighbours do not bleed in. */
const INSET = 0.02;

/** A room's background tiles as one mesh. */
export class TiledFloor {
  readonly #texture: Texture;
  readonly #mesh: Mesh<BufferGeometry, MeshLambertMaterial>;

  constructor(
    private readonly room: Room,
    overlay: Overlay,
  ) {
    const image = overlay.image(room.definition.background.sheet);
    const map = (this.#texture = Object.assign(new Texture(image), { colorSpace: SRGBColorSpace }));
    const tiles = tilesOf(room.definition);
    const geometry = tiles.length > 0 ? mergeGeometries(tiles) : undefined;
    this.#mesh = new Mesh(geometry, new MeshLambertMaterial({ map }));
    this.#mesh.receiveShadow = true;
    this.#mesh.visible = false;
    image.onload = () => {
      map.needsUpdate = this.#mesh.visible = true;
    };
  }

  layIn(scene: Scene): void {
    this.#mesh.position.copy(entityOf(this.room)!.worldTransform().position);
    if (this.#mesh.parent !== scene) scene.add(this.#mesh);
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    for (const part of [this.#mesh.geometry, this.#mesh.material, this.#texture]) part.dispose();
  }
}

function tilesOf({ size, background }: RoomDefinition): BufferGeometry[] {
  const { rows, sheetColumns, sheetRows } = background;
  const width = size.x / Math.max(...rows.map(({ length }) => length));
  const depth = size.y / rows.length;
  return rows.flatMap((row, south) =>
    [...row].flatMap((character, east) => {
      const cell = background.cellOf(character);
      if (cell === undefined) return [];
      const tile = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2);
      const uv = tile.getAttribute("uv");
      const inset = (side: number): number => (side > 0 ? 1 - INSET : INSET);
      for (let corner = 0; corner < uv.count; corner++) {
        const u = (cell % sheetColumns) + inset(uv.getX(corner));
        const v = sheetRows - 1 - Math.floor(cell / sheetColumns) + inset(uv.getY(corner));
        uv.setXY(corner, u / sheetColumns, v / sheetRows);
      }
      return tile.translate(
        (east + 0.5) * width - size.x / 2,
        0,
        (south + 0.5) * depth - size.y / 2,
      );
    }),
  );
}
