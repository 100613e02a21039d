import { INSTALLATION_PATH, type InstallationState } from '../domain/installation.ts';

export async function requestInstallation(
  method: 'GET' | 'POST' | 'DELETE',
  withImdb = false,
): Promise<InstallationState> {
  try {
    return (await (await fetch(INSTALLATION_PATH + (withImdb ? '?imdb' : ''), { method })).json()) as InstallationState;
  } catch {
    return { status: 'failed', errorMessage: 'Hushpick’s server is not running. Start it, and try again.' };
  }
}
