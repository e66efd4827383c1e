// One mesh and one shader need only Babylon's thin engine, which is a sixth of its scene's size.
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import { ThinEngine } from '@babylonjs/core/Engines/thinEngine.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { stageFaces } from '../../../shared/outputs/voxels/drawing/faces.ts';
import { FIELD_OF_VIEW, frame, type View } from '../../../shared/outputs/voxels/drawing/framing.ts';
import { prefersStillness } from '../../platform/motion.ts';
import { ATTRIBUTES, geometryOf, VERTEX_LENGTH } from './geometry.ts';
import type { Moment, Painter, PainterNews, Size } from './painter.ts';
import { fragmentSource, vertexSource } from './shaders.ts';

Logger.LogLevels = Logger.ErrorLogLevel;

const CLEAR = { r: 0, g: 0, b: 0, a: 0 };
const WHOLE_CANVAS = { x: 0, y: 0, width: 1, height: 1 };
const VERTEX_BYTES = VERTEX_LENGTH * Float32Array.BYTES_PER_ELEMENT;
const LENS = 1 / Math.tan(FIELD_OF_VIEW / 2);

const EXTENSIONS = ['KHR_parallel_shader_compile', 'OES_element_index_uint', 'WEBGL_lose_context'];

/**
 * Babylon turns on every extension that it knows, and waits for the graphics card at each, which is
 * most of an engine's start. This one's context offers only the few that a painter uses.
 */
class LeanEngine extends ThinEngine {
  protected override _sharedInit(canvas: HTMLCanvasElement): void {
    super._sharedInit(canvas);
    const turnOn = this._gl.getExtension.bind(this._gl) as (name: string) => unknown;
    const getExtension = (name: string) => (EXTENSIONS.includes(name) ? turnOn(name) : null);
    Object.assign(this._gl, { getExtension });
  }
}

interface Mesh {
  moment: Moment;
  vertices: DataBuffer;
  indices: DataBuffer;
  indexCount: number;
}

/** Draws only when asked, so a finished build costs no battery. Throws where WebGL is missing. */
export class WebGlPainter implements Painter {
  readonly kind = 'webgl';
  ready = false;
  /** Set by whoever holds the painter, which may have been started ahead of its view. */
  news: PainterNews | undefined;
  private readonly engine: ThinEngine;
  private readonly effect: Effect;
  private mesh: Mesh | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    const options = { alpha: true, stencil: false, loseContextOnDispose: true };
    this.engine = new LeanEngine(canvas, true, options);
    this.engine.onContextLostObservable.add(() => this.news?.lost());
    this.engine.onContextRestoredObservable.add(() => this.news?.restored?.());
    this.effect = this.engine.createEffect(
      { vertexSource, fragmentSource },
      Object.keys(ATTRIBUTES),
      ['eye', 'axes', 'lens', 'progress', 'motion'],
    );
    this.effect.executeWhenCompiled(() => this.news?.repaint?.());
  }

  paint(moment: Moment, { width, height }: Size, progress: number, view: View): void {
    const { engine, effect } = this;
    const mesh = this.mesh?.moment === moment ? this.mesh : this.load(moment);
    engine.setSize(width, height);
    this.ready = effect.isReady();
    if (!this.ready) return;

    const { position, right, up, back } = frame(moment.footprint, view, width / height);
    engine.setViewport(WHOLE_CANVAS);
    engine.setState(true);
    engine.clear(CLEAR, true, true);
    engine.enableEffect(effect);
    effect
      .setFloat3('eye', ...position)
      .setMatrix3x3('axes', [...right, ...up, ...back])
      .setFloat2('lens', (LENS * height) / width, LENS)
      .setFloat('progress', progress)
      .setFloat('motion', prefersStillness() ? 0 : 1);
    const layout = Object.values(ATTRIBUTES);
    engine.bindBuffersDirectly(mesh.vertices, mesh.indices, layout, VERTEX_BYTES, effect);
    engine.draw(true, 0, mesh.indexCount);
    engine.endFrame();
  }

  dispose(): void {
    this.engine.dispose();
  }

  private load(moment: Moment): Mesh {
    const { engine, mesh } = this;
    const { vertices, indices } = geometryOf(
      stageFaces(moment.before, moment.after, moment.footprint),
    );
    if (mesh) for (const buffer of [mesh.vertices, mesh.indices]) engine._releaseBuffer(buffer);
    return (this.mesh = {
      moment,
      vertices: engine.createVertexBuffer(vertices),
      indices: engine.createIndexBuffer(indices),
      indexCount: indices.length,
    });
  }
}
