/** The first match applies: the user agent string of an iPhone also has "Mac", and that of Android "Linux". */
const PLATFORM_NAMES = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  CrOS: 'Chromebook',
  Mac: 'Mac',
  Windows: 'Windows PC',
  Linux: 'Linux PC',
};

export function getDefaultDeviceName(): string {
  return Object.entries(PLATFORM_NAMES).find(([token]) => navigator.userAgent.includes(token))?.[1] ?? 'My device';
}
