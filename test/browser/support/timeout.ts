/**
 * Timeout of one action or assertion. It is long, so that a loaded machine causes no failures; the benchmarks measure
 * speed. While writing a test, set HUSHPICK_TEST_TIMEOUT_SECONDS to fewer seconds.
 */
export const TIMEOUT_MS = 1000 * Number(process.env.HUSHPICK_TEST_TIMEOUT_SECONDS ?? 60);
