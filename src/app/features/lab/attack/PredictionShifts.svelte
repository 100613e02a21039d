<script lang="ts">
  import { arrow, dot, type PlotOptions } from '@observablehq/plot';
  import type { AttackResult, AttackShift } from '../../../../domain/evaluation.ts';
  import Notice from '../../../components/Notice.svelte';
  import { formatCount, formatPercent } from '../../../services/format.ts';
  import ChartGrid from '../components/ChartGrid.svelte';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { formatTwoDecimals, type Table } from '../components/table.ts';

  const ROW_HEIGHT_PX = 30;

  const { result }: { result: AttackResult } = $props();
  const {
    data,
    plan,
    target,
    fakes: fakeUserCount,
    fakeRatings: fakeRatingCount,
    setAside: excludedCounts,
    shifts,
  } = $derived(result);

  function createTable(modelShifts: AttackShift[], title: string): Table {
    const metrics = [
      { key: 'place', label: 'Place', text: String },
      { key: 'listed', label: `In the top ${plan.top}`, text: formatPercent },
      { key: 'stars', label: 'Stars', text: formatTwoDecimals },
    ] as const;
    return {
      title,
      columns: [
        { label: 'Model' },
        ...metrics.flatMap(({ label, text: format }) =>
          ['before', 'after'].map((phase) => ({ label: `${label}, ${phase}`, format })),
        ),
      ],
      rows: modelShifts.map(({ model, before, after }) => [
        model,
        ...metrics.flatMap(({ key }) => [before[key], after[key]]),
      ]),
    };
  }

  function createPlotOptions(modelShifts: AttackShift[], color: string): PlotOptions {
    const [getRankBefore, getRankAfter] = [
      (shift: AttackShift) => shift.before.place,
      (shift: AttackShift) => shift.after.place,
    ];
    const ticks = [1, 10, 100, 1e3, 1e4, 1e5].filter((rank) => rank <= data.items);
    return {
      height: ROW_HEIGHT_PX * modelShifts.length + 44,
      marginLeft: 108,
      marginTop: 0,
      marginBottom: 36,
      x: {
        type: 'log',
        domain: [1, data.items],
        ticks,
        tickFormat: ',d',
        grid: true,
        inset: 8,
        tickSize: 0,
        label: 'Place in a list',
      },
      y: { domain: modelShifts.map(({ model }) => model), label: null, tickSize: 0 },
      marks: [
        dot(modelShifts, { x: getRankBefore, y: 'model', r: 5, stroke: 'var(--line-strong)' }),
        arrow(modelShifts, { x1: getRankBefore, x2: getRankAfter, y: 'model', stroke: color, insetEnd: 4 }),
        dot(modelShifts, { x: getRankAfter, y: 'model', r: 3, fill: color }),
      ],
    };
  }
</script>

<Notice
  title="{formatCount(fakeUserCount, 'fake rater')} {plan.intent === 'push' ? 'pushed' : 'ran down'} “{target.title}”"
>
  It has {formatCount(target.ratings, 'real rating')} in {data.name}. The fakes gave {formatCount(
    fakeRatingCount,
    'rating',
  )} in all, and the defence set aside {excludedCounts.after.toLocaleString('en')}. With real raters alone, it set aside
  {excludedCounts.before.toLocaleString('en')}.
</Notice>

<ChartGrid>
  {#each [false, true] as isDetectionEnabled (isDetectionEnabled)}
    {const modelShifts = $derived(shifts.filter(({ defended }) => defended === isDetectionEnabled))}
    <ChartPanel
      subtitle="The title’s median place for real raters who have not rated it: the ring is before the attack, and the dot after."
      table={createTable(modelShifts, isDetectionEnabled ? 'Defence on' : 'Defence off')}
      getPlotOptions={() => createPlotOptions(modelShifts, isDetectionEnabled ? 'var(--chart-1)' : 'var(--chart-4)')}
    />
  {/each}
</ChartGrid>
