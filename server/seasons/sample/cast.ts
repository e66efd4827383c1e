import type { Competitor, Plan } from '../../../shared/seasons/plan.ts';

/** One way of turning a bundled voxel build into a mesh, standing in for a 3D tool. */
interface Style {
  /** Which of a scene's two builds it starts from. */
  take: 1 | 2;
  /** How many blocks, along each axis, become one. */
  grain: number;
  /** How many times its corners are drawn towards their neighbours. */
  smoothing: number;
  surface: 'flat' | 'glossy' | 'clay';
}

interface Member {
  name: string;
  /** The rating that the simulated crowd leans towards. */
  rating: number;
  style: Style;
}

/** Invented names. */
export const CAST: Record<string, Member> = {
  'sample-vellum': {
    name: 'Vellum',
    rating: 1760,
    style: { take: 1, grain: 1, smoothing: 3, surface: 'glossy' },
  },
  'sample-cubitt': {
    name: 'Cubitt',
    rating: 1690,
    style: { take: 2, grain: 1, smoothing: 0, surface: 'flat' },
  },
  'sample-faceta': {
    name: 'Faceta',
    rating: 1540,
    style: { take: 2, grain: 1, smoothing: 1, surface: 'flat' },
  },
  'sample-kilnby': {
    name: 'Kilnby',
    rating: 1340,
    style: { take: 1, grain: 1, smoothing: 2, surface: 'clay' },
  },
  'sample-chunkle': {
    name: 'Chunkle',
    rating: 1190,
    style: { take: 1, grain: 2, smoothing: 0, surface: 'flat' },
  },
};

const NOT_MEASURED = 'Not measured: this is a sample';

const competitors = Object.entries(CAST).map(([id, { name }]): Competitor => ({
  id,
  name: `${name} (sample)`,
  path: 'mesh-generator',
  toolVersion: 'sample',
  about: 'An invented tool.',
  profile: {
    speed: NOT_MEASURED,
    price: NOT_MEASURED,
    topology: 'Quads on a grid, split into triangles',
    editability: 'One mesh with vertex colours',
  },
  followedProtocol: false,
  deviations: ['It is only a way of meshing voxel builds that come with this arena.'],
}));

export const SAMPLE_PLAN: Plan = {
  id: 'sample',
  title: 'Sample season',
  about: 'Five invented tools, to show how a season works.',
  stableRd: 60,
  promptSet: {
    version: 'sample',
    // The ids name the bundled builds. The sample duel's first three scenes are left unspoilt.
    prompts: [
      { id: 'pagoda', category: 'Buildings', text: 'A pagoda in cherry blossom season' },
      { id: 'treehouse', category: 'Buildings', text: 'A treehouse with a rope bridge' },
      { id: 'robot', category: 'Machines', text: 'A robot watering a flower' },
      { id: 'rocket', category: 'Machines', text: 'A rocket leaving the launch pad' },
      { id: 'balloon', category: 'Voyages', text: 'A hot-air balloon over a village' },
      { id: 'pirate-ship', category: 'Voyages', text: 'A pirate ship under full sail' },
    ],
  },
  competitors,
  deviations: [
    'No tool was run: each output is a bundled voxel build, meshed in one of five styles.',
    'The first ballots are simulated, so that the standings have something to show.',
  ],
};
