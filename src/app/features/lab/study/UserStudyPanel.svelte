<script lang="ts">
  import type { Recommendations } from '../../../../domain/recommendation.ts';
  import Button from '../../../components/Button.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatPercent } from '../../../services/format.ts';
  import { recommendationClient } from '../../../services/recommendations.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import { persistentFilters } from '../../find/search-records.ts';
  import { createBarPlot, type Bar } from '../components/bar-plot.ts';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { createEstimateColumns, toEstimateCells, type Table } from '../components/table.ts';
  import { getUserSettings } from '../experiments.svelte.ts';
  import { computeStudyResults, STUDY_QUESTIONS, type StudyQuestion } from '../online/user-study.ts';
  import { getActiveModel, studySessionRecords } from '../study-sessions.ts';
  import SurveyDialog from './SurveyDialog.svelte';

  const LIST_LENGTH = 12;

  const { toasts } = useServices();
  const storedSessions = $derived(studySessionRecords.all);
  const findings = $derived(computeStudyResults(storedSessions.map(({ value }) => value)));
  let surveyList = $state.raw<Recommendations>();

  const bars = $derived(
    findings.flatMap(({ goal, reported, computed }): Bar[] => [
      { label: goal, role: 'own', ...reported },
      ...(computed === undefined ? [] : [{ label: `${goal}, computed`, role: 'yardstick' as const, value: computed }]),
    ]),
  );

  const answers: Table = $derived.by(() => {
    const questions = Object.keys(STUDY_QUESTIONS) as StudyQuestion[];
    const labels = ['Day', 'Model', 'Title', 'Year', 'Reason', ...Object.values(STUDY_QUESTIONS)];
    return {
      title: 'User study',
      columns: [...labels, 'List’s novelty', 'List’s serendipity', 'List’s diversity'].map((label) => ({ label })),
      rows: storedSessions.flatMap(({ value: { day, model, picks, stats } }) =>
        picks.map(({ title, year, reason, answers }) => [
          ...[day, model, title, year, reason],
          ...questions.map((question) => (answers[question] === undefined ? '' : answers[question] ? 'yes' : 'no')),
          ...[stats.novelty, stats.serendipity, stats.diversity],
        ]),
      ),
    };
  });

  function openSurvey(): void {
    recommendationClient
      .recommend({
        ...getUserSettings(),
        kind: selectedKind.name,
        model: getActiveModel(),
        filters: persistentFilters.value,
        topN: LIST_LENGTH,
      })
      .then(
        (list) => (list.items.length > 0 ? (surveyList = list) : toasts.show('There are no picks to ask about')),
        (error: unknown) => toasts.showError(error),
      );
  }

  function deleteAnswers(): void {
    const previous = storedSessions;
    const removal = Promise.all(previous.map(({ key }) => studySessionRecords.remove(key)));
    void toasts.showOutcome('Answers deleted', removal, () =>
      Promise.all(previous.map(({ key, value }) => studySessionRecords.set(value, key))),
    );
  }
</script>

<Panel
  title="User study"
  subtitle="Only you can say whether a pick was new, a pleasant surprise, or well explained. Your answers stay on this device, and do not change your picks."
>
  <div class="cluster spread">
    <Button variant="primary" onclick={openSurvey}>Answer for today’s picks</Button>
    {#if storedSessions.length > 0}<Button small variant="quiet" onclick={deleteAnswers}>Delete my answers</Button>{/if}
  </div>
</Panel>

{#if findings.length > 0}
  <ChartPanel
    subtitle="The share of picks that were new to you (novelty), a pleasant surprise (serendipity) and well explained (trust), with 95% intervals. Computed for the same lists: the share of raters who do not know a typical pick, and the share of picks that are not more of the same."
    table={{
      title: 'What you said',
      columns: [
        { label: 'Goal' },
        { label: 'Answers', format: String },
        ...createEstimateColumns('You said', formatPercent),
        { label: 'Computed', format: formatPercent },
      ],
      rows: findings.map(({ goal, count, reported, computed }) => [
        goal,
        count,
        ...toEstimateCells(reported),
        computed,
      ]),
    }}
    exportTable={answers}
    getPlotOptions={() => ({ ...createBarPlot(bars, formatPercent, [1]), marginLeft: 140 })}
  />
{/if}
{#if surveyList}<SurveyDialog list={surveyList} onclose={() => (surveyList = undefined)} />{/if}
