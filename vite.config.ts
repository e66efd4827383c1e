import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** The pages that a crowd opens, on phones. */
const CROWD_PAGES = ['index', 'show', 'embed'];
const OTHER_PAGES = ['console', 'overlay'];
/** Other sites load this one, so its address never changes. */
const SCRIPT_TAG = 'script-tag';

const isForCrowd = (file: string) => CROWD_PAGES.some((page) => file.includes(`/${page}-`));

/**
 * Has Chromium compile a crowd's script on another thread while it downloads, and not a function at
 * a time while the visitor waits. The comment counts only as a file's first line.
 */
const compileAhead: Plugin = {
  name: 'compile-ahead',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && isForCrowd(file.fileName))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

/** Names the voxels' script in a crowd's HTML, inside a template so that the page chooses when to fetch it. */
const nameRenderer: Plugin = {
  name: 'name-renderer',
  transformIndexHtml(_html, { bundle = {} }) {
    const file = Object.keys(bundle).find((name) => /-voxels-.*\.js$/.test(name));
    const link = { tag: 'link', attrs: { rel: 'modulepreload', href: `/${file}` } };
    return file
      ? [{ tag: 'template', attrs: { id: 'renderer' }, children: [link], injectTo: 'head-prepend' }]
      : [];
  },
};

/** Writes NAME.br and NAME.gz beside each script and style, so that no visitor waits for that. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir = '' }, bundle) {
    const files = Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name));
    const pack = async (name: string) => {
      const path = join(dir, name);
      const bytes = await readFile(path);
      // The two higher levels save a further twelfth, and take ten times as long.
      const params = { [constants.BROTLI_PARAM_QUALITY]: isForCrowd(name) ? 11 : 9 };
      await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
      await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
    };
    await Promise.all(files.map(pack));
  },
};

/** These licences ask that whoever gets the code is told where its source is. */
const ENCODERS_NOTICE =
  '/*! Holds Mediabunny (MPL-2.0, https://github.com/Vanilagy/mediabunny) and the AAC encoder of FFmpeg (LGPL-2.1-or-later, https://ffmpeg.org), unchanged. */';

/**
 * A first visit fetches one script and one stylesheet, and then the voxels' script while the first
 * runs. Built with other pages, a page would be cut into a file for each part that they share.
 */
function buildAlone(page: string) {
  const groups = [
    { name: page, tags: ['$initial' as const] },
    { name: `${page}-voxels`, test: /voxels[\\/]viewer\.ts$/ },
  ];
  return { input: `client/${page}.html`, output: { codeSplitting: { groups } } };
}

const builds = {
  // Vite always has an environment of this name.
  client: {
    input: [...OTHER_PAGES.map((page) => `client/${page}.html`), `client/entries/${SCRIPT_TAG}.ts`],
  },
  ...Object.fromEntries(CROWD_PAGES.map((page) => [page, buildAlone(page)])),
};

export default defineConfig({
  root: 'client',
  plugins: [compileAhead, nameRenderer, precompress],
  builder: {},
  environments: Object.fromEntries(
    Object.entries(builds).map(([name, rolldownOptions]) => [
      name,
      { consumer: 'client', build: { rolldownOptions } },
    ]),
  ),
  build: {
    outDir: '../dist/site',
    emptyOutDir: false,
    // OBS 30 shows the overlay in Chromium 103.
    target: ['chrome103', 'firefox114', 'safari16.4'],
    // The content security policy allows no data: URLs for fonts or scripts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1300,
    reportCompressedSize: false,
    rolldownOptions: {
      // Only its reader for Node asks for these, and browsers never run that.
      external: (id, importer) => id.startsWith('node:') && importer?.includes('@gltf-transform'),
      output: {
        postBanner: ({ moduleIds }) =>
          moduleIds.some((id) => id.includes('mediabunny')) ? ENCODERS_NOTICE : '',
        entryFileNames: ({ name }) =>
          name === SCRIPT_TAG ? 'embed.js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
