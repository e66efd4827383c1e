import { codeBlocks } from '../../outputs/answers.ts';
import { withoutReasoning } from '../../outputs/reasoning.ts';

/** The instructions and the prompt. */
export type Opening = { role: 'system' | 'user'; content: string }[];

export const WHAT_SURVIVES =
  'Only what glTF can hold survives: meshes, and Principled BSDF materials without procedural nodes.';

/** The same for every model and every try. The prompt is a message of its own, word for word. */
export const requestOf = (instructions: string[], prompt: string): Opening => [
  { role: 'system', content: instructions.join('\n') },
  { role: 'user', content: prompt },
];

export function scriptRequest(prompt: string, blenderVersion: string, seconds: number): Opening {
  const instructions = [
    `Write one Python script for Blender ${blenderVersion} that models what the user describes.`,
    'It runs once, headless, in an empty scene, and you will not see the result.',
    `It has ${seconds} seconds, bpy, bmesh, mathutils and numpy, and no network, files or other programs.`,
    'Afterwards the scene is exported as GLB with its modifiers applied, so do not save, render or export.',
    WHAT_SURVIVES,
    'Reply with the whole script in one ```python code block.',
  ];
  return requestOf(instructions, prompt);
}

export function moduleRequest(
  prompt: string,
  threeVersion: string,
  { seconds, memoryMb }: { seconds: number; memoryMb: number },
): Opening {
  const instructions = [
    `Write one ES module for three.js ${threeVersion} that models what the user describes, with +Y up.`,
    'Its default export is an Object3D, or a function that returns one.',
    "It may import 'three' and 'three/addons/...', and nothing else.",
    'It runs once, and you will not see the result. There is only plain JavaScript: no DOM, canvas, renderer, timer, network or file.',
    `It has ${memoryMb} MB and ${seconds} seconds, in an interpreter that is far slower than a browser.`,
    'Afterwards the object is exported as GLB, and shown with a fixed camera and light.',
    'What survives: meshes, lines, points, vertex colours, flat shading, InstancedMesh with its colours,',
    'and the plain values of MeshStandardMaterial, MeshPhysicalMaterial and MeshBasicMaterial.',
    'What cannot be exported: textures of any kind, fonts, shaders and node materials, wireframes, sprites,',
    'BatchedMesh, lights, cameras, fog, backgrounds, shadows and animation.',
    'Reply with the whole module in one ```javascript code block.',
  ];
  return requestOf(instructions, prompt);
}

const LANGUAGES = {
  python: /^(py|python3?|bpy|)(?![\w+-])/i,
  javascript: /^(m?js|javascript|jsx|ts|typescript|)(?![\w+-])/i,
};

/** Longest first. */
export const blocksIn = (reply: string, language: keyof typeof LANGUAGES) =>
  codeBlocks(withoutReasoning(reply))
    .filter(({ label }) => LANGUAGES[language].test(label))
    .map(({ code }) => code);

/** The longest block in this language. With no block, all of the reply. */
export function scriptIn(reply: string, language: keyof typeof LANGUAGES = 'python'): string {
  return blocksIn(reply, language)[0] ?? withoutReasoning(reply);
}
