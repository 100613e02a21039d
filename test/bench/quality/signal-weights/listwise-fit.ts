// Fits linear weights by Newton's method on the cross-entropy between a softmax over each list and its relevant rows.
import { Matrix, solve } from 'ml-matrix';

export interface TrainingList {
  user: string;
  /** The list's weight in the loss. */
  importance: number;
  /** One array per term, with a value for each candidate. */
  terms: Float32Array[];
  relevantRows: number[];
  /** Includes the relevant titles that are not candidates. */
  relevantCount: number;
}

const MAX_ITERATION_COUNT = 30;
const TOLERANCE = 1e-4;

export function scoreList({ terms }: TrainingList, weights: number[]) {
  const scores = new Float64Array(terms[0].length);
  terms.forEach((term, index) => {
    for (let row = 0; row < scores.length; row++) scores[row] += weights[index] * term[row];
  });
  return scores;
}

function computeDot(first: Float64Array, second: Float32Array) {
  let sum = 0;
  for (let row = 0; row < first.length; row++) sum += first[row] * second[row];
  return sum;
}

function computeDerivatives(list: TrainingList, weights: number[]) {
  const { terms, relevantRows } = list;
  const odds = scoreList(list, weights).map(Math.exp);
  const totalOdds = odds.reduce((sum, value) => sum + value);
  const probabilities = odds.map((value) => value / totalOdds);
  const means = terms.map((term) => computeDot(probabilities, term));
  const hessian = new Matrix(terms.length, terms.length);
  terms.forEach((term, first) => {
    const weightedTerm = probabilities.map((probability, row) => probability * (term[row] - means[first]));
    for (let second = 0; second <= first; second++) {
      const covariance = computeDot(weightedTerm, terms[second]);
      hessian.set(first, second, covariance).set(second, first, covariance);
    }
  });
  const gradient = terms.map(
    (term, index) => means[index] - relevantRows.reduce((sum, row) => sum + term[row], 0) / relevantRows.length,
  );
  return { gradient: Matrix.columnVector(gradient), hessian };
}

/** `regularization` penalizes the squared distance from `priorWeights`. */
export function fitWeights(
  lists: TrainingList[],
  priorWeights: number[],
  regularization: number,
  initialWeights = priorWeights,
) {
  const totalImportance = lists.reduce((sum, { importance }) => sum + importance, 0);
  const weights = Matrix.columnVector(initialWeights);
  for (let iteration = 0, decrement = Infinity; iteration < MAX_ITERATION_COUNT && decrement > TOLERANCE; iteration++) {
    const gradient = Matrix.sub(weights, Matrix.columnVector(priorWeights)).mul(regularization);
    const hessian = Matrix.eye(priorWeights.length).mul(regularization);
    for (const list of lists) {
      const derivatives = computeDerivatives(list, weights.to1DArray());
      gradient.add(derivatives.gradient.mul(list.importance / totalImportance));
      hessian.add(derivatives.hessian.mul(list.importance / totalImportance));
    }
    const step = solve(hessian, gradient);
    decrement = step.dot(gradient);
    weights.sub(step.div(1 + Math.sqrt(decrement)));
  }
  return weights.to1DArray();
}
