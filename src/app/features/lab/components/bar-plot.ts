import { barX, ruleX, ruleY, text, type PlotOptions } from '@observablehq/plot';

export interface Bar {
  label: string;
  value: number;
  low?: number;
  high?: number;
  /** `own` highlights the user's model, and `yardstick` mutes a baseline. */
  role?: 'own' | 'yardstick';
}

const COLORS = { own: 'var(--chart-1)', yardstick: 'var(--chart-crowd)', other: 'var(--chart-3)' };
const ROW_HEIGHT_PX = 30;

/**
 * Returns options for a horizontal bar chart that starts at zero, with each interval as a line and each formatted value
 * at the right.
 */
export function createBarPlot(
  bars: readonly Bar[],
  format: (value: number) => string,
  extraDomainValues: number[] = [],
): PlotOptions {
  const domainValues = [
    0,
    ...extraDomainValues,
    ...bars.flatMap(({ value, low = value, high = value }) => [low, high]),
  ];
  return {
    height: ROW_HEIGHT_PX * bars.length,
    margin: 0,
    marginLeft: 108,
    marginRight: 64,
    x: { axis: null, domain: [Math.min(...domainValues), Math.max(...domainValues, Number.EPSILON)] },
    y: { domain: bars.map(({ label }) => label), label: null, tickSize: 0, padding: 0.35 },
    marks: [
      barX(bars, {
        x: 'value',
        y: 'label',
        fill: ({ role }: Bar) => COLORS[role ?? 'other'],
        fillOpacity: 0.75,
        rx: 2,
      }),
      ruleX([0], { stroke: 'var(--line-strong)' }),
      ruleY(bars, { y: 'label', x1: 'low', x2: 'high', strokeWidth: 1.5, marker: 'tick' }),
      text(bars, {
        y: 'label',
        text: ({ value }: Bar) => format(value),
        frameAnchor: 'right',
        dx: 62,
        fontVariant: 'tabular-nums',
      }),
    ],
  };
}
