import { describe, expect, it } from 'vitest';
import {
  EMPTY_REGISTRY,
  planCatalogSwitch,
  removeCatalog,
  withActiveCatalog,
} from '../../../src/domain/catalog-registry.ts';

const createSummary = (id, name, itemCount, kind = 'film') => ({ id, bytes: 1, info: { name, kind, itemCount } });
const createHostedCatalog = (...summaryArguments) => ({
  ...createSummary(...summaryArguments),
  path: '',
  starter: summaryArguments[1] === 'Starter',
});
const starterCatalog = createHostedCatalog('s1', 'Starter', 9_000);
const fullCatalog = createHostedCatalog('f1', 'Full', 87_000);
const activateTestCatalog = (registry, catalog, origin = catalog.starter ? 'starter' : 'hosted') =>
  withActiveCatalog(registry, { ...catalog, origin, addedAt: 0 });
const starterRegistry = activateTestCatalog(EMPTY_REGISTRY, starterCatalog);

describe('switching to a hosted catalog', () => {
  it('selects the first catalog on the first visit, and then keeps it', () => {
    expect(planCatalogSwitch([fullCatalog, starterCatalog], EMPTY_REGISTRY)).toEqual({ target: fullCatalog });
    expect(
      planCatalogSwitch([fullCatalog, starterCatalog], activateTestCatalog(EMPTY_REGISTRY, fullCatalog)),
    ).toBeUndefined();
    expect(planCatalogSwitch([], EMPTY_REGISTRY)).toBeUndefined();
  });

  it('switches to a catalog that was installed or published later', () => {
    expect(planCatalogSwitch([fullCatalog, starterCatalog], starterRegistry)).toEqual({ target: fullCatalog });
  });

  it('does not override a manual switch or a deletion', () => {
    const revertedRegistry = activateTestCatalog(activateTestCatalog(starterRegistry, fullCatalog), starterCatalog);
    expect(planCatalogSwitch([fullCatalog, starterCatalog], revertedRegistry)).toBeUndefined();
    expect(
      planCatalogSwitch([fullCatalog, starterCatalog], removeCatalog(revertedRegistry, fullCatalog.id)),
    ).toBeUndefined();
    expect(
      planCatalogSwitch([createHostedCatalog('f2', 'Full', 88_000), starterCatalog], revertedRegistry),
    ).toBeUndefined();
  });

  it('replaces the active catalog with its new version', () => {
    const newVersion = createHostedCatalog('s2', 'Starter', 9_000);
    expect(planCatalogSwitch([newVersion], starterRegistry)).toEqual({ target: newVersion, replacedId: 's1' });
  });

  it('replaces a stored starter catalog with the hosted one, even under another name', () => {
    const renamedStarter = { ...createHostedCatalog('s2', 'Renamed', 14_000), starter: true };
    expect(planCatalogSwitch([renamedStarter], starterRegistry)).toEqual({ target: renamedStarter, replacedId: 's1' });
    expect(planCatalogSwitch([renamedStarter], activateTestCatalog(starterRegistry, fullCatalog))).toBeUndefined();
  });

  it('never falls back to the starter catalog automatically', () => {
    expect(planCatalogSwitch([starterCatalog], activateTestCatalog(EMPTY_REGISTRY, fullCatalog))).toBeUndefined();
  });

  it('keeps a user-built catalog, unless the hosted one has more items or another kind', () => {
    const createRegistryWithBuiltCatalog = (itemCount) =>
      activateTestCatalog(starterRegistry, createSummary('own', 'Full', itemCount), 'built');
    const bookCatalog = createHostedCatalog('b1', 'Books', 10_000, 'book');
    expect(planCatalogSwitch([fullCatalog], createRegistryWithBuiltCatalog(120_000))).toBeUndefined();
    expect(planCatalogSwitch([fullCatalog], createRegistryWithBuiltCatalog(20_000))).toEqual({ target: fullCatalog });
    expect(planCatalogSwitch([bookCatalog], createRegistryWithBuiltCatalog(120_000))).toEqual({ target: bookCatalog });
  });
});
