const withIdVariants = (...names: string[]): string[] => [...names.map((name) => `${name}Id`), ...names];

export const USER_COLUMNS = [
  ...withIdVariants('user', 'rater', 'reviewer', 'customer', 'member', 'person'),
  'username',
  'uid',
];
export const ITEM_COLUMNS = withIdVariants('movie', 'item', 'film', 'book', 'product');
export const RATING_COLUMNS = ['rating', 'stars', 'score', 'grade', 'vote', 'liked', 'like'];
export const TIME_COLUMNS = ['timestamp', 'time', 'date', 'ratedAt', 'createdAt'];
