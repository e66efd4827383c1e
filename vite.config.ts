import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';

const pages = readdirSync('client').filter((name) => name.endsWith('.html'));
/** Other sites load this one, so its address never changes. */
const SCRIPT_TAG = 'script-tag';

export default defineConfig({
  root: 'client',
  build: {
    outDir: '../dist/site',
    emptyOutDir: true,
    target: ['chrome111', 'firefox114', 'safari16.4'],
    // The content security policy allows no data: URLs for fonts or scripts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    rolldownOptions: {
      input: [...pages.map((page) => `client/${page}`), `client/entries/${SCRIPT_TAG}.ts`],
      // Only its reader for Node asks for these, and browsers never run that.
      external: (id, importer) => id.startsWith('node:') && importer?.includes('@gltf-transform'),
      output: {
        entryFileNames: ({ name }) =>
          name === SCRIPT_TAG ? 'embed.js' : 'assets/[name]-[hash].js',
      },
    },
  },
});
