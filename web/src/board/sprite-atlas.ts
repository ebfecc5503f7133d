import type { SettingChoice } from "../storage/settings";
import { drawDie, FIRST_DIE_TILE, getDieColour } from "../theme/dice-tiles";
import { drawFruit, TILES, type TileArt } from "../theme/fruit-tiles";
import { type Context2D, drawStaticCanvas, getContext2D } from "../ui/canvas";
import { h } from "../ui/dom";
import { Look } from "../wasm";

const GHOST_OPACITY = 0.3;

type Skin = SettingChoice<"skin">;

/** The settings that decide how tiles look. */
export interface TileStyle {
  contrast?: boolean;
  skin?: Skin;
}

const loadedSkins: Partial<Record<Skin, TileArt[]>> = { orchard: TILES };

export const isSkinLoaded = (skin: Skin) => skin in loadedSkins;
/** Until a skin has loaded, it is drawn as the default. */
const getTiles = ({ skin = "orchard" }: TileStyle) => loadedSkins[skin] ?? TILES;

export async function loadSkins(): Promise<void> {
  Object.assign(loadedSkins, (await import("../theme/standard-tiles")).STANDARD_SKINS);
}

export function getSpriteColour(sprite: number, style: TileStyle): string {
  const tile = sprite & 255;
  return tile >= FIRST_DIE_TILE ? getDieColour(tile % 32) : (getTiles(style)[tile - 1]?.block ?? "#fff");
}

/** A cache of sprites at one `size` in device pixels. Each is drawn at its first use. */
export class SpriteAtlas {
  readonly isHighContrast: boolean;
  readonly #tiles: TileArt[];
  readonly #sprites = new Map<number, ImageBitmap>();
  #scratchCanvas: OffscreenCanvas | undefined;

  constructor(
    readonly size: number,
    style: TileStyle = {},
  ) {
    [this.isHighContrast, this.#tiles] = [!!style.contrast, getTiles(style)];
  }

  static fromCssSize(cssSize: number, style: TileStyle): SpriteAtlas {
    return new SpriteAtlas(Math.round(cssSize * devicePixelRatio), style);
  }

  /** This atlas if it has `size` and `style`, or else a new one. */
  withStyle(size: number, style: TileStyle): SpriteAtlas {
    const isSame = size === this.size && !!style.contrast === this.isHighContrast && getTiles(style) === this.#tiles;
    return isSame ? this : new SpriteAtlas(size, style);
  }

  get(sprite: number): ImageBitmap {
    const key = sprite & ~Look.Falling;
    let image = this.#sprites.get(key);
    if (!image) {
      this.#scratchCanvas ??= new OffscreenCanvas(this.size, this.size);
      this.#drawSprite(getContext2D(this.#scratchCanvas), key);
      image = this.#scratchCanvas.transferToImageBitmap();
      this.#sprites.set(key, image);
    }
    return image;
  }

  /** A new canvas element that shows `sprite`. */
  createCanvas(sprite: number): HTMLCanvasElement {
    const canvas = h("canvas", { width: this.size, height: this.size });
    return drawStaticCanvas(canvas, (context) => this.#drawSprite(context, sprite));
  }

  #drawSprite(context: Context2D, sprite: number): void {
    const tile = sprite & 255;
    const isDie = tile >= FIRST_DIE_TILE;
    const baseImage = sprite & (Look.Ghost | Look.Matched) ? this.get(sprite & 0xffff) : undefined;
    context.save();
    context.globalAlpha = sprite & Look.Ghost ? GHOST_OPACITY : 1;
    if (baseImage) context.drawImage(baseImage, 0, 0);
    context.scale(this.size / 32, this.size / 32);
    context.lineJoin = context.lineCap = "round";
    context.beginPath();
    if (sprite & Look.Matched) {
      context.globalCompositeOperation = "source-atop";
      context.fillStyle = isDie ? "#fff3" : "#fff9";
      context.fillRect(0, 0, 32, 32);
      context.globalCompositeOperation = "destination-over";
      context.fillStyle = "#fffd";
      context.roundRect(0, 0, 32, 32, 7);
      if (isDie) context.fill();
    } else if (sprite & Look.Ghost) {
      // A dark fruit at this opacity needs an outline to be visible.
      [context.strokeStyle, context.globalAlpha] = ["#fff", this.isHighContrast ? 1 : GHOST_OPACITY];
      context.lineWidth = 1.5;
      context.roundRect(1.5, 1.5, 29, 29, 6);
      if (!isDie || this.isHighContrast) context.stroke();
    } else if (isDie) drawDie(context, tile, this.isHighContrast);
    else drawFruit(context, tile, sprite >> 8, this.isHighContrast, this.#tiles);
    context.restore();
  }
}
