/**
 * Every rating is a preference of 1 with a confidence of 1 + rating, and every row has the same regularization.
 * peers/implicit_als.py reads these keys.
 */
export const PROBLEM = { factorCount: 64, stepCount: 3, epochCount: 7, regularization: 20 };
