import { max } from 'd3-array';
import type { Attribute, AttributeRole, LocationAttribute } from '../../../domain/items.ts';
import { findUnitSymbol } from '../../../util/quantity.ts';
import { createLabelAttribute, createNumberAttribute, formatColumnLabel } from '../attributes.ts';
import { isBlank } from '../table-file.ts';
import { detectMemberSeparator, parseCoordinates, parseDegrees, parseMembers } from './cells.ts';
import { inferPreferredDirection, inferRole } from './column-patterns.ts';
import { getCells, type Column } from './columns.ts';
import type { NumericColumn } from './numbers.ts';
import type { PlannedColumn } from './plan.ts';

const NUMBER_ROLES: (AttributeRole | undefined)[] = ['year', 'seriesNumber', 'votes'];
const MAX_COMPONENT_COUNT = 8;

/** Returns each row's labels. Labels that differ only in case or whitespace take their most frequent spelling. */
function buildRowLabels({ counts, valueIndexes }: Column, labelsByValue: string[][]): string[][] {
  const labelCounts = new Map<string, number>();
  labelsByValue.forEach((labels, index) =>
    labels.forEach((label) => labelCounts.set(label, (labelCounts.get(label) ?? 0) + counts[index])),
  );
  const toLabelKey = (label: string): string => label.toLowerCase().replace(/\s+/g, ' ');
  const canonicalLabels = new Map(
    [...labelCounts]
      .reverse()
      .sort((a, b) => a[1] - b[1])
      .map(([label]) => [toLabelKey(label), label]),
  );
  const canonicalLabelsByValue = labelsByValue.map((labels) =>
    labels.map((label) => canonicalLabels.get(toLabelKey(label)) ?? label),
  );
  return valueIndexes.map((valueIndex) => canonicalLabelsByValue[valueIndex]);
}

/**
 * If a cell sums differently qualified amounts, as `128GB SSD + 1TB HDD` does, returns an attribute per qualifier with
 * each row's largest such amount.
 */
function createComponentAttributes(
  column: Column,
  { qualifiers, qualifiedAmounts, unit }: NumericColumn,
  getUniqueName: (name: string) => string,
): Attribute[] {
  if (!qualifiers.some((labels) => new Set(labels).size > 1)) return [];
  const rowLabels = buildRowLabels(column, qualifiers);
  const labels = [...new Set(rowLabels.flat())];
  if (labels.length > MAX_COMPONENT_COUNT) return [];
  const better = inferPreferredDirection(column);
  return labels.flatMap((label) =>
    createNumberAttribute(
      {
        name: getUniqueName(`${column.name} ${label}`),
        label,
        role: 'component',
        ...(unit && { unit }),
        ...(better && { better }),
      },
      column.valueIndexes.map(
        (valueIndex, row) =>
          max(qualifiedAmounts[valueIndex].filter((_, part) => rowLabels[row][part] === label)) ?? NaN,
      ),
    ),
  );
}

function createLocationAttribute(name: string, points: number[][]): LocationAttribute {
  // Geocoders write 0, 0 for a location that they could not resolve.
  const validPoints = points.map((point) =>
    point.some(Number.isNaN) || point.every((degrees) => degrees === 0) ? [NaN, NaN] : point,
  );
  const [latitudes, longitudes] = [0, 1].map((axis) => Float64Array.from(validPoints, (point) => point[axis]));
  return { name, label: formatColumnLabel(name), type: 'place', latitudes, longitudes };
}

function parseDegreesColumn(column: PlannedColumn): number[] {
  return getCells(column).map((cell) => parseDegrees(cell, column.type === 'latitude' ? 90 : 180));
}

/** Values are displayed with their unit, so the label of `Weight (kg)` is `Weight`. */
function stripUnit(label: string, unit: string | undefined): string {
  const [, prefix, lastWord] = /^(.+) [([]?([^ ()[\]]+)[)\]]?$/.exec(label) ?? [];
  return unit && lastWord && findUnitSymbol(lastWord) === unit ? prefix.replace(/ in$/i, '') : label;
}

export function toAttributes(columns: PlannedColumn[]): Attribute[] {
  const names = new Set(columns.map(({ name }) => name.toLowerCase()));
  const getUniqueName = (name: string): string => (names.has(name.toLowerCase()) ? getUniqueName(`${name} 2`) : name);
  const [latitude, longitude] = ['latitude', 'longitude'].map((axis) => columns.find(({ type }) => type === axis));
  const assignedRoles = new Set<AttributeRole | undefined>();

  function createAttributes(column: PlannedColumn): Attribute[] {
    const { name, type, values, valueIndexes, numbers } = column;
    const role = inferRole(column);
    const canAssignRole =
      type !== 'text' &&
      type !== 'ignore' &&
      NUMBER_ROLES.includes(role) === (type === 'number') &&
      !assignedRoles.has(role);
    if (canAssignRole) assignedRoles.add(role);
    const header = { name, label: formatColumnLabel(name), ...(role && canAssignRole && { role }) };

    switch (type) {
      case 'ignore':
        return [];
      case 'text':
        return [{ ...header, type, values: getCells(column).map((cell) => (isBlank(cell) ? '' : cell)) }];
      case 'category':
        return createLabelAttribute(
          header,
          buildRowLabels(
            column,
            values.map((value) => (isBlank(value) ? [] : [value])),
          ),
          type,
        );
      case 'set': {
        const separator = detectMemberSeparator(column);
        return createLabelAttribute(
          header,
          buildRowLabels(
            column,
            values.map((value) => parseMembers(value, separator)),
          ),
        );
      }
      case 'place':
        return [createLocationAttribute(name, getCells(column).map(parseCoordinates))];
      case 'number': {
        if (!numbers) return [];
        const [unit, better] = [numbers.unit, inferPreferredDirection(column)];
        const qualifierName = getUniqueName(`${name} type`);
        return [
          ...createNumberAttribute(
            { ...header, label: stripUnit(header.label, unit), ...(unit && { unit }), ...(better && { better }) },
            valueIndexes.map((value) => numbers.values[value]),
          ),
          ...createLabelAttribute(
            { name: qualifierName, label: formatColumnLabel(qualifierName) },
            buildRowLabels(column, numbers.qualifiers),
          ),
          ...createComponentAttributes(column, numbers, getUniqueName),
        ];
      }
      default: {
        const degrees = createNumberAttribute(header, parseDegreesColumn(column));
        if (column !== longitude || !latitude) return degrees;
        const longitudeValues = parseDegreesColumn(longitude);
        const points = parseDegreesColumn(latitude).map((latitudeValue, row) => [latitudeValue, longitudeValues[row]]);
        return [
          ...degrees,
          { ...createLocationAttribute(getUniqueName('Location'), points), columns: [latitude.name, name] },
        ];
      }
    }
  }
  return columns.flatMap(createAttributes);
}
