/** How an output was made, with the name that pages give it. */
export const PATHS = {
  'three-js': 'Procedural three.js',
  'blender-agent': 'Blender agent',
  'blender-python': 'One-shot Blender Python',
  'mesh-generator': 'Mesh generator',
} as const;
export type Path = keyof typeof PATHS;
