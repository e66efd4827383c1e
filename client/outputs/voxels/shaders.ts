import { LANDING } from '../../../shared/outputs/voxels/drawing/faces.ts';
import { SKY_COLOR, SUN_COLOR } from '../../../shared/outputs/voxels/drawing/lighting.ts';

/** In blocks. Whatever is nearer the camera than this is left out. */
const NEAREST = 2;

/**
 * Blocks drop into place here, so a stage is one mesh however far along it is. The camera is at
 * `eye`, and the columns of `axes` are its right, its up and its back.
 */
export const vertexSource = `
precision highp float;
attribute vec3 position;
attribute vec3 block;
attribute vec3 paint;
attribute vec4 light;
attribute vec4 life;
uniform vec3 eye;
uniform mat3 axes;
uniform vec2 lens;
uniform float progress;
uniform float motion;
varying vec3 shaded;
varying vec2 onFace;

void main() {
  float landed = clamp((progress - life.x) / ${LANDING}, 0.0, 1.0);
  float airborne = (1.0 - landed) * (1.0 - landed) * motion;
  float shown = step(0.0001, landed) * step(progress, life.y);
  vec3 at = block + (position - block) * shown * (1.0 - 0.6 * airborne);
  vec3 seen = (at + vec3(0.0, 5.0 * airborne, 0.0) - eye) * axes;
  gl_Position = vec4(seen.xy * lens, -seen.z - 2.0 * ${NEAREST.toFixed(1)}, -seen.z);

  vec2 lit = mix(light.xy, light.zw, smoothstep(0.1, 0.85, progress));
  float grain = fract(sin(dot(block, vec3(12.99, 78.23, 37.72))) * 437.585);
  shaded = paint / 255.0 * (0.975 + 0.05 * grain)
    * (lit.x * vec3(${SKY_COLOR.join()}) + lit.y * vec3(${SUN_COLOR.join()}))
    + 0.45 * airborne;
  onFace = life.zw;
}`;

export const fragmentSource = `
precision mediump float;
varying vec3 shaded;
varying vec2 onFace;

void main() {
  float edge = smoothstep(0.72, 1.0, max(abs(onFace.x), abs(onFace.y)));
  gl_FragColor = vec4(shaded * (1.015 - 0.07 * edge), 1.0);
}`;
