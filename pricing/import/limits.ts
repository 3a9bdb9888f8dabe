export const LIMITS = {
  /** Bytes, or characters of pasted text. */
  fileBytes: 120_000_000,
  rows: 2_000_000,
  columns: 2_000,
  /** Characters in one row of a table. */
  rowLength: 1_000_000,
  jsonDepth: 64,
  /** Distinct prices in one file. */
  offers: 20_000,
  /** Rows times series, where several series are added up. */
  usageValues: 10_000_000,
  demandLevels: 64,
  /** Accelerators in use at one time. */
  accelerators: 1_000_000,
} as const;
