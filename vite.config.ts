import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { loadServedCatalog, serializeListing } from './src/cli/hosting/catalog-listing.ts';
import { LISTING_PATH } from './src/domain/catalog-registry.ts';
import { CONTENT_SECURITY_POLICY } from './src/util/content-security-policy.ts';

const pagePolicy: Plugin = {
  name: 'page-policy',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) => html.replace('%CONTENT_SECURITY_POLICY%', CONTENT_SECURITY_POLICY),
  },
};

/** The entry chunk imports the app dynamically, which Vite would preload only once that chunk has run. */
const appPreload: Plugin = {
  name: 'app-preload',
  transformIndexHtml(_html, { bundle = {} }) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const preloadedChunks = new Set(chunks.filter(({ name }) => name === 'shell'));
    for (const { imports } of preloadedChunks)
      for (const chunk of chunks) if (imports.includes(chunk.fileName) && !chunk.isEntry) preloadedChunks.add(chunk);
    return Array.from(preloadedChunks, ({ fileName }) => ({
      tag: 'link',
      attrs: { rel: 'modulepreload', crossorigin: true, href: `./${fileName}` },
      injectTo: 'head',
    }));
  },
};

const serviceWorker = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'workers',
  filename: 'service-worker.ts',
  injectRegister: false,
  manifest: false,
  // Catalogs are kept in their own database, so a site can offer any without a new build.
  injectManifest: {
    globPatterns: ['**/*'],
    // So are the files for search by meaning, which are downloaded only on request.
    globIgnores: ['catalogs/**', 'assets/ort-*.wasm', 'assets/*.vectors'],
    rollupFormat: 'iife',
    buildPlugins: { vite: [{ name: 'quiet', config: () => ({ logLevel: 'warn' }) }] },
  },
});

/** Makes the build a whole site by itself, which offers the starter. */
const starterListing: Plugin = {
  name: 'starter-listing',
  async generateBundle() {
    const starter = await loadServedCatalog('public/catalogs/starter.hushpick', true);
    this.emitFile({ type: 'asset', fileName: LISTING_PATH, source: serializeListing([starter]) });
  },
};

/** Shared modules that the first screens do not use, so they stay out of the `common` chunk. */
const DEFERRED_MODULES =
  /d3-array|fnv1a|arrow-up-right|util\/(estimate|quantity)|profile\/entry-index|rpc\/(backup-jobs|csv-job|encryption-worker)|jobs\/(csv|encryption)|services\/(matching|write-file|downloads)|features\/(import|backup\/(save-file|snapshot)|diary|elicitation|search|social\/(contact-store|social-state|form-values)|lab\/(study-sessions|online\/user-study))|components\/((New)?PassphraseField|Checkbox|DropZone|Dialog|Panel|Field|ItemRow|SearchBox|ExternalLink|ProgressBar)|domain\/(constraint-text|label-phrases|import|social)/;

/** Less widely shared modules that every start loads. */
const STARTUP_MODULES = /start-app|HomePage|for-you-query|rating-count|icons\/sunset/;

/** For you's controls stay separate files, so that one that fails to load leaves the others. */
const FOOTER_SLOT_MODULES = /slots\/(ExportRecommendationsButton|ListFeedbackFooter)/;

const SHELL_SLOT_MODULES =
  /slots\/(BackupNotices|CatalogActivity|ActiveProfileIndicator|UpdateNotice)|StorageExpiryWarning|updates\/app-version/;

export default defineConfig({
  // One build works at any path on any host.
  base: './',
  plugins: [svelte(), pagePolicy, appPreload, starterListing, serviceWorker],
  // A worker runs from a blob, where relative addresses mean nothing, so each is one file.
  worker: { format: 'iife' },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    // Small WASM and fonts would become data: addresses, which the content security policy blocks.
    assetsInlineLimit: 0,
    // Each style sheet that a screen adds would restyle the whole page, and all of them are only 11 kB gzipped.
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'licences.txt' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      // Otherwise each widely used component is a tiny file and a request of its own.
      output: {
        codeSplitting: {
          groups: [
            { name: 'entry', tags: ['$initial'] },
            { name: 'common', minShareCount: 4, test: (id) => !DEFERRED_MODULES.test(id) },
            { name: 'shell', test: STARTUP_MODULES },
            { name: 'for-you', test: /ForYouPage/ },
            // These slots always load together, and compress better as one file.
            { name: 'shell-slots', test: SHELL_SLOT_MODULES },
            { name: 'footer-slots', test: FOOTER_SLOT_MODULES },
          ],
        },
      },
    },
  },
});
