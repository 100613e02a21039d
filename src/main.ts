// The entry chunk is small, so that the engine's worker starts while the browser still compiles the app.
import { beginEngineStartup } from './app/services/engine-startup.ts';
import './app/styles/index.css';

const engineStartup = beginEngineStartup();
void import('./app/start-app.ts').then(({ startApp }) => startApp(engineStartup));
