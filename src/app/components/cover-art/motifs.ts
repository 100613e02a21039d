/** A filled shape, or a stroke if `width` is defined, in one of the cover's two art colours. */
export interface Shape {
  path: string;
  tone: 'soft' | 'bright';
  width?: number;
}

/** Draws in a 100 by 64 box. `sampleRange(min, max)` is seeded by the title. */
export type Motif = (sampleRange: (min: number, max: number) => number) => Shape[];

const createSoftShape = (path: string, width?: number): Shape => ({ path, tone: 'soft', width });
const createBrightShape = (path: string, width?: number): Shape => ({ path, tone: 'bright', width });
const repeatPath = (count: number, buildPath: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => buildPath(index)).join('');
const buildCirclePath = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const buildArchPath = (x: number, top: number, r: number): string =>
  `M${x - r} 64V${top + r}a${r} ${r} 0 0 1 ${2 * r} 0V64z`;
const buildStarPath = (x: number, y: number, r: number): string =>
  `M${x} ${y - r}q0 ${r} ${r} ${r}q${-r} 0 ${-r} ${r}q0 ${-r} ${-r} ${-r}q${r} 0 ${r} ${-r}z`;

export const MOTIFS = {
  orbits(sampleRange) {
    const [x, y, angle] = [sampleRange(30, 70), sampleRange(34, 46), sampleRange(3.4, 6)];
    return [
      createSoftShape(
        repeatPath(4, (ringIndex) => buildCirclePath(x, y, 15 + ringIndex * 6)),
        0.7,
      ),
      createBrightShape(
        buildCirclePath(x, y, sampleRange(7, 11)) +
          buildCirclePath(x + 27 * Math.cos(angle), y + 27 * Math.sin(angle), 2.4),
      ),
    ];
  },
  thorns(sampleRange) {
    return [
      createBrightShape(buildCirclePath(sampleRange(28, 72), sampleRange(24, 32), sampleRange(15, 20))),
      createSoftShape(
        repeatPath(
          13,
          (thornIndex) =>
            `M${thornIndex * 8.4 - 7} 64l${sampleRange(4, 10)} ${-sampleRange(16, 48)}L${thornIndex * 8.4 + 6} 64z`,
        ),
      ),
    ];
  },
  pair(sampleRange) {
    const [r, gap, tilt] = [sampleRange(19, 24), sampleRange(9, 15), sampleRange(-6, 6)];
    return [
      createSoftShape(buildCirclePath(50 - gap, 32 - tilt, r)),
      createBrightShape(buildCirclePath(50 + gap, 32 + tilt, r), 1.2),
      createBrightShape(buildCirclePath(50, 32, 4)),
    ];
  },
  bowls(sampleRange) {
    const buildBowlPath = (cellIndex: number): string =>
      sampleRange(0, 1) < 0.65
        ? `M${(cellIndex % 4) * 25} ${12 + Math.floor(cellIndex / 4) * 17}a12.5 12.5 0 0 0 25 0z`
        : buildCirclePath((cellIndex % 4) * 25 + 12.5, 18 + Math.floor(cellIndex / 4) * 17, 6);
    return Array.from({ length: 12 }, (_, cellIndex) =>
      (sampleRange(0, 1) < 0.35 ? createBrightShape : createSoftShape)(buildBowlPath(cellIndex)),
    );
  },
  doorway(sampleRange) {
    const [x, r] = [sampleRange(34, 66), sampleRange(8, 12)];
    return [
      createSoftShape(buildArchPath(x, 14, r + 12)),
      createSoftShape(buildArchPath(x, 7, r + 19), 0.7),
      createBrightShape(buildArchPath(x, 26, r)),
    ];
  },
  horizon(sampleRange) {
    return [
      createBrightShape(
        buildArchPath(sampleRange(28, 72), sampleRange(8, 16), sampleRange(17, 23)).replaceAll('64', '40'),
      ),
      createSoftShape(repeatPath(5, (bandIndex) => `M0 ${40 + bandIndex * 5.4}h100v${4.2 - bandIndex * 0.7}H0z`)),
    ];
  },
  slashes(sampleRange) {
    const skew = sampleRange(24, 44);
    const highlightIndex = Math.floor(sampleRange(1, 5));
    return Array.from({ length: 7 }, (_, barIndex) => {
      const [heightRatio, width] = [sampleRange(0.5, 0.95), sampleRange(7, 12)];
      return (barIndex === highlightIndex ? createBrightShape : createSoftShape)(
        `M${barIndex * 16 - 18} 64l${skew * heightRatio} ${-64 * heightRatio}h${width}l${-skew * heightRatio} ${64 * heightRatio}z`,
      );
    });
  },
  blinds(sampleRange) {
    const tilt = sampleRange(-9, 9);
    return [
      createBrightShape(buildCirclePath(sampleRange(28, 72), 34, sampleRange(16, 21))),
      createSoftShape(
        repeatPath(7, (slatIndex) => `M-2 ${14 + slatIndex * 8 - tilt / 2}l104 ${tilt}`),
        3.6,
      ),
    ];
  },
  vortex(sampleRange) {
    const [x, offset] = [sampleRange(40, 60), sampleRange(-2.6, 2.6)];
    return [
      createSoftShape(
        repeatPath(5, (ringIndex) => buildCirclePath(x + ringIndex * offset, 34 + ringIndex, 28 - ringIndex * 5)),
        2,
      ),
      createBrightShape(buildCirclePath(x + 5 * offset, 39, 3.6)),
    ];
  },
  peaks(sampleRange) {
    const [nearX, farX] = [sampleRange(22, 42), sampleRange(60, 80)];
    return [
      createBrightShape(buildCirclePath(sampleRange(46, 60), sampleRange(17, 24), sampleRange(8, 11))),
      createSoftShape(
        `M-14 64L${nearX} ${sampleRange(14, 28)}L${nearX + 44} 64zM${farX - 38} 64L${farX} ${sampleRange(24, 36)}L118 64z`,
      ),
    ];
  },
  crescent(sampleRange) {
    const x = sampleRange(38, 66);
    return [
      createSoftShape(
        repeatPath(7, (starIndex) => buildStarPath(8 + starIndex * 14, sampleRange(10, 56), sampleRange(2.5, 6.5))),
      ),
      createBrightShape(`M${x} 12a21 21 0 1 0 14 33a18 18 0 0 1 -14 -33z`),
    ];
  },
  balloons(sampleRange) {
    return Array.from({ length: 5 }, (_, balloonIndex) => {
      const [x, y, r] = [12 + balloonIndex * 19, sampleRange(17, 42), sampleRange(7, 12)];
      const createShape = balloonIndex % 2 ? createBrightShape : createSoftShape;
      return [createShape(`M${x} ${y}V64`, 0.6), createShape(buildCirclePath(x, y, r))];
    }).flat();
  },
  frames(sampleRange) {
    const buildFramePath = (cellIndex: number): string =>
      `M${9 + (cellIndex % 5) * 17} ${10 + Math.floor(cellIndex / 5) * 16}h14v13h-14z`;
    return [
      createSoftShape(repeatPath(15, buildFramePath)),
      createBrightShape(buildFramePath(Math.floor(sampleRange(0, 15)))),
    ];
  },
  rays(sampleRange) {
    const x = sampleRange(30, 70);
    const formatRayEndpoint = (angle: number): string => `${x + 56 * Math.cos(angle)} ${64 - 56 * Math.sin(angle)}`;
    return [
      createSoftShape(
        repeatPath(
          9,
          (rayIndex) =>
            `M${x} 64L${formatRayEndpoint(0.09 + rayIndex * 0.349)}L${formatRayEndpoint(0.26 + rayIndex * 0.349)}z`,
        ),
      ),
      createBrightShape(buildCirclePath(x, 64, sampleRange(12, 17))),
    ];
  },
  chords(sampleRange) {
    return Array.from({ length: 11 }, (_, barIndex) => {
      const halfHeight = sampleRange(5, 25);
      return (barIndex % 4 === 1 ? createBrightShape : createSoftShape)(
        `M${10 + barIndex * 8} ${33 - halfHeight}v${2 * halfHeight}`,
        4.5,
      );
    });
  },
} satisfies Record<string, Motif>;
