import type { EngineQueries } from '../engine/api.ts';
import type { EngineClient } from './engine-client.ts';

type AsyncMethods<Group> = {
  [Name in keyof Group]: Group[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The mapped types preserve each query's declaration, so go-to-definition reaches its implementation. */
export type RemoteQueries = { [Group in keyof EngineQueries]: AsyncMethods<EngineQueries[Group]> };

/** Calls one query on `client`. It can be repeated on another client. */
export type QueryRequest = (client: EngineClient, args: unknown[]) => Promise<unknown>;

function createLookupProxy(getMember: (name: string) => unknown): unknown {
  // Without `then`, the proxy is not mistaken for a promise.
  return new Proxy(
    {},
    { get: (_, name) => (typeof name === 'string' && name !== 'then' ? getMember(name) : undefined) },
  );
}

/** Mirrors `EngineApi.queries` independently of any one worker. `sendQuery` selects the worker for each call. */
export function createQueryProxy(
  sendQuery: (request: QueryRequest, args: unknown[]) => Promise<unknown>,
): RemoteQueries {
  return createLookupProxy((group) =>
    createLookupProxy((name) => {
      const request: QueryRequest = (client, args) =>
        client.call((engine) => Reflect.get(engine.queries, group)[name](...args));
      return (...args: unknown[]) => sendQuery(request, args);
    }),
  ) as RemoteQueries;
}
