// The Lab state that For you loads on every visit.
import { library } from '../../services/library-instance.ts';
import { BANDIT_RECORD } from './online/bandit-record.ts';
import { INTERLEAVING_TEST_RECORD, type InterleavingTest } from './online/interleaving-record.ts';

export const banditRecords = library.getRecords(BANDIT_RECORD);
export const interleavingTestRecords = library.getRecords(INTERLEAVING_TEST_RECORD);

export interface StoredInterleavingTest {
  key: string;
  value: InterleavingTest;
}

export function findRunningTest(): StoredInterleavingTest | undefined {
  return interleavingTestRecords.all.find(({ value }) => !value.ended);
}
