import { buildCatalog } from '../../../../src/rpc/catalog-jobs.ts';

/** Builds a catalog from the selected files, as the Catalogs screen does. */
async function runBuild() {
  const files = [...document.querySelector('input').files];
  const reports = [];
  const startTime = performance.now();
  const getElapsedSeconds = () => (performance.now() - startTime) / 1000;
  const onProgress = ({ fraction }) => reports.push({ startSeconds: getElapsedSeconds(), fraction });
  const { file, seconds, threads } = await buildCatalog({ files, settings: {} }, { onProgress });
  return { total: getElapsedSeconds(), seconds, threads, bytes: file.size, reports };
}

Object.assign(window, { runBuild });
