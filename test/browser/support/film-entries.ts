export const createFilmEntry = (title: string, year: number, rating?: number, overrides = {}) => ({
  work: { kind: 'film', title, year, ids: {} },
  ...(rating ? { state: 'rated' as const, rating } : { state: 'saved' as const }),
  ...overrides,
});

/** High ratings for science fiction and low ratings for romantic comedies. */
export const SCI_FI_FAN_ENTRIES = [
  createFilmEntry('Alien', 1979, 5),
  createFilmEntry('Blade Runner', 1982, 5),
  createFilmEntry('The Matrix', 1999, 4.5),
  createFilmEntry('The Terminator', 1984, 5),
  createFilmEntry('2001: A Space Odyssey', 1968, 4.5),
  createFilmEntry('Brazil', 1985, 4),
  createFilmEntry('Gattaca', 1997, 4),
  createFilmEntry('Pretty Woman', 1990, 1),
  createFilmEntry('Sleepless in Seattle', 1993, 1.5),
  createFilmEntry('Notting Hill', 1999, 2),
];
