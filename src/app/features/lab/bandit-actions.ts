import { engine } from '../../services/engine.svelte.ts';
import { findEntryByItemId, recommendationClient } from '../../services/recommendations.ts';
import { banditRecords } from './experiment-records.ts';
import type { BanditState } from './online/bandit-record.ts';
import { getUpdatedArms, recordImpressions, startNextPull, type BanditContext } from './online/bandit.ts';
import { computeReward } from './online/reward.ts';

const INITIAL_BANDIT: BanditState = { arms: [] };

async function loadBanditContext(): Promise<BanditContext> {
  const availableModels = await recommendationClient.getModelNames();
  const catalog = engine.catalogs.active?.id ?? '';
  return {
    catalog,
    availableModels,
    getReward: (id) => computeReward(findEntryByItemId(id)),
    now: Date.now(),
    random: Math.random,
  };
}

export async function setBanditEnabled(isEnabled: boolean): Promise<void> {
  const context = await loadBanditContext();
  await banditRecords.update((stored = INITIAL_BANDIT) =>
    isEnabled ? startNextPull(stored, context) : { arms: getUpdatedArms(stored, context) },
  );
}

/** Writes only if the state changes, since each write makes For you repeat its query. */
export async function recordListImpression(itemIds: readonly string[]): Promise<void> {
  const context = await loadBanditContext();
  const current = banditRecords.get();
  if (!current || JSON.stringify(recordImpressions(current, itemIds, context)) === JSON.stringify(current)) return;
  await banditRecords.update((stored) => stored && recordImpressions(stored, itemIds, context));
}
