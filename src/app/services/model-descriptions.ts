import type { ModelName } from '../../domain/recommendation.ts';

export const MODEL_DESCRIPTIONS: Record<ModelName, string> = {
  hybrid: 'A blend of the others, and the best choice for most people',
  popularity: 'What most people liked, the same for everyone',
  demographic: 'What people in your group liked, the same for all of them',
  baseline: 'The best average ratings',
  content: 'Things with the same attributes as those that you like',
  'user-knn': 'What the raters most like you enjoyed',
  'item-knn': 'The nearest neighbours of your favourites',
  'item-regression': 'Learned links from one title to another',
  'implicit-mf': 'Hidden patterns in what people choose',
  'rating-mf': 'Hidden patterns in the stars that people give',
};
