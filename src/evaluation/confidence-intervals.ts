import { variance } from 'd3-array';
import { findBoundary, Z_95, type Estimate } from '../util/estimate.ts';
import { computeMean } from './running-means.ts';

/** P(|t| <= sqrt(degreesOfFreedom) tan(angle)) for Student's t, by the finite series for integer `degreesOfFreedom`. */
function computeStudentCentralProbability(angle: number, degreesOfFreedom: number): number {
  const [cos, isOdd] = [Math.cos(angle), degreesOfFreedom % 2 === 1];
  let sum = 0;
  for (let power = Number(isOdd), term = cos ** power; power < degreesOfFreedom - 1; power += 2) {
    sum += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return isOdd ? (angle + Math.sin(angle) * sum) / (Math.PI / 2) : Math.sin(angle) * sum;
}

function computeStudentCriticalValue(degreesOfFreedom: number): number {
  return (
    Math.sqrt(degreesOfFreedom) *
    Math.tan(findBoundary(0, Math.PI / 2, (angle) => computeStudentCentralProbability(angle, degreesOfFreedom) >= 0.95))
  );
}

const MIN_SAMPLE_SIZE = 5;

/** The mean with Student's 95% interval. */
export function estimateMean(values: readonly number[]): Estimate | undefined {
  if (values.length < MIN_SAMPLE_SIZE) return undefined;
  const value = computeMean(values);
  const margin = computeStudentCriticalValue(values.length - 1) * Math.sqrt((variance(values) ?? NaN) / values.length);
  return { value, low: value - margin, high: value + margin };
}

/** Spearman's correlation with Bonett and Wright's 95% interval. */
export function estimateCorrelation(value: number, count: number): Estimate | undefined {
  if (count < MIN_SAMPLE_SIZE || Number.isNaN(value)) return undefined;
  const margin = Z_95 * Math.sqrt((1 + value ** 2 / 2) / (count - 3));
  return { value, low: Math.tanh(Math.atanh(value) - margin), high: Math.tanh(Math.atanh(value) + margin) };
}

/**
 * Difference between the success rates of the paired samples `first` and `second`, with Bonett and Price's interval.
 */
export function estimatePairedDifference(first: readonly boolean[], second: readonly boolean[], z = Z_95): Estimate {
  const onlyFirstCount = first.filter((hit, index) => hit && !second[index]).length;
  const onlySecondCount = second.filter((hit, index) => hit && !first[index]).length;
  const count = first.length + 2;
  const center = (onlyFirstCount - onlySecondCount) / count;
  const margin = z * Math.sqrt(((onlyFirstCount + onlySecondCount + 2) / count - center ** 2) / count);
  return {
    value: (onlyFirstCount - onlySecondCount) / first.length,
    low: Math.max(center - margin, -1),
    high: Math.min(center + margin, 1),
  };
}
