import { createFileFromBlob } from '../../src/formats/files/input-file.ts';
import { readSources } from '../../src/formats/sources/read-sources.ts';
import { Random } from '../../src/math/random.ts';
import { buildCatalog } from '../../src/training/build-catalog.ts';
import { StageTracker } from '../../src/training/stage-tracker.ts';

// Synthetic tables in spreadsheet form, with units inside cells, blank cells, codes and coordinates.

type Row = Record<string, string | number>;

const sampleSkewed = <T>(random: Random, values: T[]) => values[Math.floor(random.next() ** 1.5 * values.length)];

export const formatRowsAsCsv = (rows: Row[]) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map((cell) => (String(cell).includes(',') ? `"${cell}"` : cell)).join())
    .join('\n');

export function createLaptopRows(rowCount: number) {
  const random = new Random(1);
  return Array.from({ length: rowCount }, (_, index) => {
    const type = sampleSkewed(random, ['Notebook', 'Ultrabook', 'Gaming', 'Workstation']);
    const inches =
      type === 'Ultrabook' ? sampleSkewed(random, [13.3, 14, 12.5]) : sampleSkewed(random, [15.6, 17.3, 14]);
    const ram = sampleSkewed(random, type === 'Gaming' ? [16, 8, 32] : [8, 4, 16]);
    return {
      laptop_ID: 1001 + index,
      Company: sampleSkewed(random, ['Altair', 'Borel', 'Corvid', 'Dunlin', 'Egret']),
      Product: `${sampleSkewed(random, ['Swift', 'Slate', 'Forge'])} ${100 + index}`,
      TypeName: type,
      Inches: inches,
      CPU: `Intel Core i${sampleSkewed(random, [5, 7, 3])} ${sampleSkewed(random, [2.5, 1.8, 2.8])}GHz`,
      RAM: `${ram}GB`,
      Memory: sampleSkewed(random, ['256GB SSD', '1TB HDD', '512GB SSD', '128GB SSD +  1TB HDD']),
      OpSys: sampleSkewed(random, ['Windows 10', 'Linux', 'No OS']),
      Weight:
        index % 17 === 5 ? '' : `${(inches * 0.3 - 2.7 + +(type === 'Gaming') + 0.4 * random.next()).toFixed(2)}kg`,
      Price: `€${Math.round((250 + 55 * ram) * (type === 'Notebook' ? 1 : 1.4) * Math.exp(0.2 * random.nextNormal())).toLocaleString('en')}`,
    };
  });
}

export const CITY_CENTER = { latitude: -37.8, longitude: 145 };

export function createHomeRows(rowCount: number) {
  const random = new Random(2);
  const suburbs = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fern', 'Hazel', 'Oak', 'Pine'].flatMap((prefix) =>
    ['field', 'wood', 'dale', 'ton', ' Hill'].map((suffix) => ({
      name: prefix + suffix,
      north: 9 * random.nextNormal(),
      east: 9 * random.nextNormal(),
    })),
  );
  return Array.from({ length: rowCount }, (_, index) => {
    const suburb = sampleSkewed(random, suburbs);
    const [north, east] = [suburb.north + random.nextNormal(), suburb.east + random.nextNormal()];
    const type = sampleSkewed(random, ['house', 'unit', 'townhouse']);
    const rooms = 1 + random.nextInt(3) + (type === 'unit' ? 0 : random.nextInt(3));
    const distanceKm = Math.hypot(suburb.north, suburb.east);
    const sampleBlank = (value: number, blankProbability: number) => (random.next() < blankProbability ? '' : value);
    return {
      Suburb: suburb.name,
      Address: `${index + 1} ${sampleSkewed(random, ['High', 'Station', 'Park', 'Church'])} St`,
      Rooms: rooms,
      Type: type,
      Price: 1000 * Math.round((300 + 250 * rooms) * Math.exp(0.25 * random.nextNormal() - distanceKm / 30)),
      Method: sampleSkewed(random, ['S', 'SP', 'PI', 'VB']),
      Seller: `Agency ${Math.floor(random.next() ** 3 * 200)}`,
      Date: `${1 + random.nextInt(28)}/${1 + random.nextInt(12)}/2016`,
      Distance: +distanceKm.toFixed(1),
      Postcode: 3000 + suburbs.indexOf(suburb),
      Bedrooms: Math.max(1, rooms - random.nextInt(2)),
      Bathroom: 1 + random.nextInt(Math.ceil(rooms / 2)),
      Car: sampleBlank(random.nextInt(4), 0.02),
      Landsize: type === 'unit' ? 0 : 100 + random.nextInt(700),
      BuildingArea: sampleBlank(30 * rooms + random.nextInt(60), 0.45),
      YearBuilt: sampleBlank(1880 + random.nextInt(137), 0.4),
      CouncilArea: `${north > 0 ? 'North' : 'South'} ${east > 0 ? 'East' : 'West'}`,
      Lattitude: +(CITY_CENTER.latitude + north / 111.2).toFixed(5),
      Longtitude: +(CITY_CENTER.longitude + east / 87.9).toFixed(5),
      Regionname: distanceKm < 10 ? 'Inner' : 'Outer',
      Propertycount: 1000 + 137 * suburbs.indexOf(suburb),
    };
  });
}

/** Builds a catalog from `rows` through the application's CSV reader and training pipeline. */
export async function buildCatalogFromRows(name: string, rows: Row[], pool) {
  return buildCatalog(await readSources([createFileFromBlob(new Blob([formatRowsAsCsv(rows)]), `${name}.csv`)]), {
    pool,
    seed: 1,
    stages: new StageTracker(() => 0),
  });
}
