import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';

const pages = readdirSync('client').filter((name) => name.endsWith('.html'));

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
    rolldownOptions: { input: pages.map((page) => `client/${page}`) },
  },
});
