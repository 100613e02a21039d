import type { SearchCenter } from '../../../../domain/constraints.ts';

const GEOLOCATION_TIMEOUT_MS = 15_000;
export const DEVICE_POSITION_NAME = 'you';

export function getDevicePosition(): Promise<SearchCenter> {
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => resolve({ latitude, longitude, place: DEVICE_POSITION_NAME }),
      () => reject(new Error('This device did not give its position. Name a place, or click the plot.')),
      { timeout: GEOLOCATION_TIMEOUT_MS },
    ),
  );
}
