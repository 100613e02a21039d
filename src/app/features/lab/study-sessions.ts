import type { ModelName, Recommendations } from '../../../domain/recommendation.ts';
import { formatLocalDate } from '../../../profile/entry-edits.ts';
import { library } from '../../services/library-instance.ts';
import { preferences } from '../../services/preferences.ts';
import { banditRecords } from './experiment-records.ts';
import { STUDY_SESSION_RECORD, type StudySession } from './online/user-study.ts';

export const studySessionRecords = library.getRecords(STUDY_SESSION_RECORD);

export function getActiveModel(): ModelName {
  return banditRecords.get()?.turn?.model ?? preferences.model.value;
}

/** A session for the given recommendations, with no responses yet. */
export function createStudySession({ items, stats }: Recommendations): StudySession {
  return {
    day: formatLocalDate(Date.now()),
    model: getActiveModel(),
    stats,
    picks: items.map(({ work: { title, year }, reasons }) => ({
      title,
      year,
      reason: reasons.at(0)?.text ?? '',
      answers: {},
    })),
  };
}
